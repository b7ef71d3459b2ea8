import path from 'node:path';

/** FNV-1a. For telling file names apart without loading `node:crypto`, which hooks cannot afford. */
export function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** A whole id as a file name. An id that had to be altered gets a checksum, so that two never share a name. */
export function safeName(id: string): string {
  const safe = id.replace(/[^\w-]/g, '_').slice(0, 128);
  return safe === id ? id : `${safe}-${checksum(id)}`;
}

/** Up to `maxLength` characters of lower-case ASCII words joined by dashes; empty if the text has none. */
export function slugify(text: string, maxLength = 48): string {
  const words =
    text
      .normalize('NFKD')
      .replace(/\p{M}|['’]/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const slug = words.join('-');
  return slug.length <= maxLength
    ? slug
    : slug
        .slice(0, maxLength + 1)
        .replace(/-[^-]*$/, '')
        .slice(0, maxLength);
}

/** Whether `file` is `folder` or lies under it. It compares the paths as written and follows no link. */
export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative !== '..' && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

/** Whether a path can name a place on this system. On Windows, `/home/dev` is from WSL or another machine. */
export function isLocalPath(file: string, { isAbsolute, sep }: path.PlatformPath = path): boolean {
  return isAbsolute(file) && (sep === '/' || !/^\/(?!\/)/.test(file));
}

export function expandHome(file: string, userHome: string): string {
  return path.resolve(/^~($|[\\/])/.test(file) ? path.join(userHome, file.slice(1)) : file);
}
