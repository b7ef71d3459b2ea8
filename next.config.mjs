/** @type {import('next').NextConfig} */
export default {
  output: 'standalone',
  poweredByHeader: false,
  // Over loopback, compressing takes longer than sending.
  compress: false,
  redirects: async () => [{ source: '/', destination: '/signals', permanent: false }],
  images: { unoptimized: true },
  outputFileTracingRoot: import.meta.dirname,
  outputFileTracingExcludes: { '*': ['node_modules/@img/**', 'node_modules/sharp/**', 'node_modules/typescript/**'] },
  // The product reads the owner's files by computed paths. Tracing then copies the sources too, which bundling drops.
  turbopack: { ignoreIssue: [{ path: '**', title: /Dynamic filesystem access|The file pattern/ }] },
  // `npm test` checks types on its own; a user's first build need not wait for it.
  typescript: { ignoreBuildErrors: true },
};
