export const CHANGE_STATUSES = [
  'kept',
  'translated',
  'approximated',
  'narrowed',
  'dropped',
  'widened',
] as const;

/** What became of one field in a conversion. */
export interface Change {
  field: string;
  status: (typeof CHANGE_STATUSES)[number];
  message: string;
}

export function isLoss(change: Change): boolean {
  return change.status !== 'kept' && change.status !== 'translated';
}
