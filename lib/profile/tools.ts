// What the profile knows of languages and their tools.

export const PURPOSES = ['install', 'test', 'lint', 'build'] as const;
export type Purpose = (typeof PURPOSES)[number];

export const LOCK_FILES: Record<string, string> = {
  'pnpm-lock.yaml': 'pnpm',
  'yarn.lock': 'yarn',
  'bun.lock': 'bun',
  'bun.lockb': 'bun',
  'package-lock.json': 'npm',
};

/** The programs whose recipes stand for a whole folder, whatever its languages, and the files that hold them. */
export const RECIPE_FILES: Record<string, RegExp> = {
  make: /^(GNUm|[Mm])akefile$/,
  just: /^\.?justfile$/i,
  task: /^taskfile\.ya?ml$/i,
};

/** Each language's manifests, the telling one first, and how the commands for each purpose start. */
export const LANGUAGES: Record<string, { manifests: string[] } & Partial<Record<Purpose, RegExp>>> = {
  JavaScript: {
    manifests: ['package.json'],
    install: /^(npm ci|(npm|pnpm|yarn|bun) install)/,
    test: /^(bun test|node --test|(npx|bunx|pnpm exec) (vitest run|jest|mocha))/,
    lint: /^(npx|bunx|pnpm exec) (eslint|biome check|oxlint)/,
  },
  Python: {
    manifests: ['pyproject.toml', 'setup.py', 'Pipfile', 'requirements.txt'],
    // Another requirements file, such as the linters', installs only a part.
    install:
      /^(uv sync|(poetry|pdm|pipenv) install|(uv |python3? -m )?pip3? install(?= (--system )?(-e \.|-r (\S*\/)?requirements([-_]dev)?\.txt)))/,
    test: /^((uv|poetry|pdm|pipenv) run |conda run -n \S+ )?(\.?venv\/bin\/)?((python3? -m )?pytest|python3? -m unittest( discover)?|python3? manage\.py test|tox)/,
    lint: /^((uv|poetry|pdm|pipenv) run |conda run -n \S+ )?(\.?venv\/bin\/)?(python3? -m )?(ruff check|flake8)/,
  },
  Go: {
    manifests: ['go.mod', 'go.work'],
    install: /^go mod download/,
    test: /^go test/,
    lint: /^(go vet|golangci-lint run)/,
    build: /^go build/,
  },
  Rust: { manifests: ['Cargo.toml'], test: /^cargo (test|nextest run)/, lint: /^cargo clippy/, build: /^cargo build/ },
  Ruby: {
    manifests: ['Gemfile'],
    install: /^bundle install/,
    test: /^(bundle exec |bin\/)(rspec|(rake|rails) test)/,
    lint: /^(bundle exec |bin\/)rubocop/,
  },
  JVM: {
    manifests: ['pom.xml', 'build.gradle', 'build.gradle.kts'],
    test: /^(mvn|gradle|\.\/(mvn|gradle)w)( -B)? (test|verify)/,
    build: /^(mvn|gradle|\.\/(mvn|gradle)w)( -B)? (package|build)/,
  },
};

/** The dependencies that shape how one works in a project. */
export const FRAMEWORKS =
  /^(typescript|react|next|vue|nuxt|svelte|astro|lit|@angular\/core|express|fastify|hono|electron|vite|vitest|jest|@playwright\/test|django|flask|fastapi|pytest|torch|gin|tokio|axum)$/i;
