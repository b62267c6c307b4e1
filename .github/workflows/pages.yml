name: Publish the site

on:
  push:
    branches: [main]
  workflow_dispatch:

concurrency:
  group: pages
  cancel-in-progress: true

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      # scripts/setup gets Trunk ready built through it.
      - uses: mamba-org/setup-micromamba@v3
      - uses: actions/cache@v6
        with:
          path: |
            ~/.cache/backview
            target
          key: site-${{ hashFiles('Cargo.lock', 'scripts/setup') }}
      - run: rustup update stable && rustup default stable
      - run: scripts/build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
