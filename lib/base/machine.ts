/** Where to look for folders and programs. Nothing below the entry points reads `process.env` itself. */
export interface Machine {
  userHome: string;
  env: Readonly<Record<string, string | undefined>>;
}
