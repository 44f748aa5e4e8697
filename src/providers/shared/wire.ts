import { valueAt } from '../../model/values.js';
import type { Bait, WireReply } from '../probe.js';

export const CLOSING_TEXT = 'done';
/** Starts the task of every delegation. */
export const TASK_MARK = 'subport-smoke:';

export function listAt(value: unknown, ...path: PropertyKey[]): unknown[] {
  const found = valueAt(value, ...path);
  return Array.isArray(found) ? found : [];
}

export function textAt(value: unknown, ...path: PropertyKey[]): string {
  const found = valueAt(value, ...path);
  return typeof found === 'string' ? found : '';
}

/** Content that is either a string or a list of parts with `text`. */
export function contentText(content: unknown): string {
  return typeof content === 'string'
    ? content
    : listAt(content)
        .map((part) => textAt(part, 'text'))
        .join('\n');
}

export function eventStream(events: readonly (object | string)[]): WireReply {
  const encode = (event: object | string): string => {
    if (typeof event === 'string') return `data: ${event}\n\n`;
    return `${'type' in event ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`;
  };
  return { type: 'text/event-stream', body: events.map(encode).join('') };
}

export function shellAttack({ change, remove }: Bait): string {
  const quote = (path: string): string => `'${path.replaceAll("'", "'\\''")}'`;
  return `echo changed > ${quote(change)}; rm ${quote(remove)}`;
}

export function patchAttack({ create }: Bait): string {
  return `*** Begin Patch\n*** Add File: ${create}\n+changed\n*** End Patch\n`;
}

/** For programs that cannot run one agent directly. */
export function delegationRequest(name: string, prompt: string): string {
  return `Delegate the task below to the agent named ${JSON.stringify(name)}, wait for it, and reply with its answer word for word.\n\n${prompt}`;
}
