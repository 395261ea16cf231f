import { Observable, type Observer, type Subscription } from 'rxjs';

/** Subscribes for as long as `parent` lasts. Even a synchronous source, which runs before `subscribe` returns, stops then. */
export function subscribeWithin<T>(parent: Subscription, source: Observable<T>, observer: Partial<Observer<T>>): void {
  new Observable<T>((subscriber) => {
    parent.add(subscriber);
    if (!subscriber.closed) source.subscribe(subscriber);
  }).subscribe(observer);
}
