export type Probe = never;
