import { noop, type OperatorFunction } from 'rxjs';
import { operate, type Machine, type Outlet } from './operate.js';

type CreateMachine<In, Out> = (outlet: Outlet<Out>) => Machine<In>;

/** An operator that shows how its machine is made, so that `bypassed` can ask the machine for its `plainRoom`. */
export type Inspectable<In, Out> = OperatorFunction<In, Out> & { readonly create: CreateMachine<In, Out> };

export const inspectable = <In, Out>(create: CreateMachine<In, Out>): Inspectable<In, Out> =>
  Object.assign(operate(create), { create });

export const isInspectable = <In, Out>(operator: OperatorFunction<In, Out>): operator is Inspectable<In, Out> =>
  'create' in operator;

/** A `tap` that may hear plain text late. */
export const observe = <T>(next: (value: T) => void): Inspectable<T, T> =>
  inspectable(({ emit }) => ({
    next(value) {
      next(value);
      emit(value);
    },
    flush: noop,
    plainRoom: () => Infinity,
  }));
