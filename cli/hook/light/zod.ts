// Stands in for `zod/mini` in the hook bundle alone, where building the real schemas takes a third of the time allowed.
// It has only what hook code uses, and the build fails on anything else. A test holds it to the real one's results.

type Path = (string | number)[];
type Issue = { code: string; path: Path; message: string } & Record<string, unknown>;
type Read = (value: unknown, path: Path, issues: Issue[]) => unknown;
type Check = (value: never) => Omit<Issue, 'path'> | null;
type Shape = Record<string, Schema>;

/** `lib` has this too, in a file that imports zod. */
function isObject(value: unknown): value is Record<string, unknown> {
  return value instanceof Object && !Array.isArray(value);
}

class Schema {
  /** What `matchCase` looks at. */
  readonly _zod: { def: { type: string; shape?: Shape } };

  constructor(
    def: { type: string } & Record<string, unknown>,
    readonly read: Read,
  ) {
    this._zod = { def };
  }

  check(...checks: Check[]): Schema {
    return new Schema(this._zod.def, (value, path, issues) => {
      const before = issues.length;
      const result = this.read(value, path, issues);
      if (issues.length > before) return result;
      for (const check of checks) {
        const issue = check(result as never);
        if (issue) issues.push({ code: 'custom', message: '', ...issue, path });
      }
      return result;
    });
  }

  safeParse(value: unknown) {
    const issues: Issue[] = [];
    const data = this.read(value, [], issues);
    return issues.length === 0 ? { success: true, data } : { success: false, error: { issues } };
  }

  parse(value: unknown): unknown {
    const { data, error } = this.safeParse(value);
    if (error) throw new Error(JSON.stringify(error.issues));
    return data;
  }
}

function typed<T>(
  def: { type: string } & Record<string, unknown>,
  isType: (value: unknown) => value is T,
  read: (value: T, path: Path, issues: Issue[]) => unknown = (value) => value,
): Schema {
  return new Schema(def, (value, path, issues) => {
    if (isType(value)) return read(value, path, issues);
    issues.push({ code: 'invalid_type', expected: def.type, path, message: 'Invalid input' });
    return value;
  });
}

/** `empty` is the value that the wrapper deals with itself. */
function wrapper(type: string, innerType: Schema, empty: unknown, read: Read = (value) => value): Schema {
  return new Schema({ type, innerType }, (value, ...rest) => (value === empty ? read : innerType.read)(value, ...rest));
}

export const string = () => typed({ type: 'string' }, (value) => typeof value === 'string');
export const boolean = () => typed({ type: 'boolean' }, (value) => typeof value === 'boolean');
export const number = () => typed({ type: 'number' }, (value): value is number => Number.isFinite(value));

const hasDefault = ({ _zod: { def } }: Schema) => def.type === 'default' || def.type === 'prefault';

export const optional = (inner: Schema) => (hasDefault(inner) ? inner : wrapper('optional', inner, undefined));
export const nullable = (inner: Schema) => wrapper('nullable', inner, null);
export const _default = (inner: Schema, fallback: unknown) => wrapper('default', inner, undefined, () => fallback);
export const prefault = (inner: Schema, fallback: unknown) =>
  wrapper('prefault', inner, undefined, (_, path, issues) => inner.read(fallback, path, issues));

export const array = (element: Schema) =>
  typed({ type: 'array', element }, Array.isArray, (items, path, issues) =>
    items.map((item, index) => element.read(item, [...path, index], issues)),
  );

export const tuple = (elements: Schema[]) =>
  typed({ type: 'tuple' }, Array.isArray, (items, path, issues) => {
    const { length } = elements;
    if (items.length < length) issues.push({ code: 'too_small', minimum: length, path, message: '' });
    if (items.length > length) issues.push({ code: 'too_big', maximum: length, path, message: '' });
    return elements.map((element, index) => element.read(items[index], [...path, index], issues));
  });

export const record = (keyType: Schema, valueType: Schema) =>
  typed({ type: 'record', valueType }, isObject, (value, path, issues) => {
    const result: Record<string, unknown> = {};
    for (const [key, item] of Object.entries(value)) {
      if (key === '__proto__') continue;
      if (keyType.safeParse(key).success) result[key] = valueType.read(item, [...path, key], issues);
      else issues.push({ code: 'invalid_key', path: [...path, key], message: 'Invalid input' });
    }
    return result;
  });

export const object = (shape: Shape) =>
  typed({ type: 'object', shape }, isObject, (value, path, issues) => {
    const fields = Object.entries(shape).map(([key, field]) => [key, field.read(value[key], [...path, key], issues)]);
    return Object.fromEntries(fields.filter(([, field]) => field !== undefined));
  });

export const partial = ({ _zod: { def } }: Schema) =>
  object(Object.fromEntries(Object.entries(def.shape ?? {}).map(([key, field]) => [key, optional(field)])));

function oneOf(values: readonly string[]): Schema {
  const entries = Object.fromEntries(values.map((value) => [value, value]));
  return new Schema({ type: 'enum', entries }, (value, path, issues) => {
    if (!values.some((known) => known === value)) issues.push({ code: 'invalid_value', values, path, message: '' });
    return value;
  });
}

export { oneOf as enum };

export const refine =
  (isValid: (value: never) => boolean, message: string): Check =>
  (value) =>
    isValid(value) ? null : { code: 'custom', message };

export const positive = (): Check => (value: number) =>
  value > 0 ? null : { code: 'too_small', minimum: 0, message: '' };
