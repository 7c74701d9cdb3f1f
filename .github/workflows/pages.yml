name: Publish to GitHub Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: "24"
      - id: pages
        uses: actions/configure-pages@v6
      - run: pip install .
      # The repository variable STORMTABLE_RELAYS may list relays, separated by spaces.
      - run: |
          options=()
          for relay in $RELAYS; do options+=(--relay "$relay"); done
          stormtable build _site --url "$ADDRESS" "${options[@]}"
        env:
          RELAYS: ${{ vars.STORMTABLE_RELAYS }}
          ADDRESS: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
      - id: deploy
        uses: actions/deploy-pages@v5
