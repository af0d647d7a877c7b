export interface Login {
  username: string;
  password: string;
  /** A login of `--config` may name the one origin that it is for. */
  origin?: string;
  send?: 'unauthorized' | 'always';
}

/** The credentials of a session or a flow, and which origins it may reach. */
export interface OriginSettings {
  headers?: Record<string, string>;
  logins?: Login[];
  credentialsOrigins?: string[];
  allowedOrigins?: string;
  blockedOrigins?: string;
}
