import { compress, decompress, init } from '@bokuweb/zstd-wasm';
import { Module, waitInitialized } from '@/node_modules/@bokuweb/zstd-wasm/dist/common/module.js';

export interface Codec {
  /** Makes one frame. */
  compress(content: string | Buffer): Buffer;
  /** Decodes one frame into at most `capacity` bytes. `null` if it is damaged or does not fit. */
  decompress(frame: Buffer, capacity: number): Buffer | null;
}

/** The package looks for its WebAssembly beside its own file, which a bundle does not keep. So the bundle embeds it. */
async function initInBundle(): Promise<void> {
  const { default: bytes } = await import(
    // @ts-expect-error: TypeScript has no type for a file imported as bytes.
    /* @vite-ignore */ /* turbopackIgnore: true */ '@/node_modules/@bokuweb/zstd-wasm/dist/common/zstd.wasm',
    { with: { type: 'bytes' } }
  );
  Module.init(bytes);
  await waitInitialized();
}

const codec: Codec = {
  compress: (content) => Buffer.from(compress(Buffer.from(content))),
  decompress(frame, capacity) {
    try {
      const { buffer, byteOffset, byteLength } = decompress(frame, { defaultHeapSize: capacity });
      return Buffer.from(buffer, byteOffset, byteLength);
    } catch {
      return null; // The decoder gives only a number, and the caller reports the frame.
    }
  },
};

let started: Promise<void> | undefined;

/** Node 20 has no zstd of its own. The decoder starts on first use. */
export async function loadCodec(): Promise<Codec> {
  started ??= init().catch(initInBundle);
  await started;
  return codec;
}
