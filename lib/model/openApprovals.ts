import type { ReplyEvent } from './events.js';
import type { Approval } from './files.js';

/** The requests for approval on which a reply would end, if it ended now. */
export class OpenApprovals {
  private readonly open = new Map<string, { readonly approval: Approval; readonly toolId: string }>();

  get list(): Approval[] {
    return Array.from(this.open.values(), ({ approval }) => approval);
  }

  hear(event: ReplyEvent): void {
    if (event.type === 'approval') {
      const { id, name, input, toolId = id } = event;
      this.open.set(id, { approval: { id, name, ...(input !== undefined && { input }) }, toolId });
    } else if (event.type === 'tool_end') {
      // The request was answered while the source stayed open.
      for (const [id, { toolId }] of this.open) if (toolId === event.id) this.open.delete(id);
    } else if (event.type === 'message_end' && (event.finish === 'stopped' || event.finish === 'loop'))
      this.open.clear();
  }
}
