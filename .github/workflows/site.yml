name: Site

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  # Only the branch that tools/set_address.py was given is published. With no address, none is.
  address:
    runs-on: ubuntu-latest
    outputs:
      branch: ${{ steps.read.outputs.branch }}
    steps:
      - uses: actions/checkout@v4
      - id: read
        if: hashFiles('tools/address.json') != ''
        run: |
          jq -r --arg here "$GITHUB_REPOSITORY" '
            select((.owner + "/" + .repository | ascii_downcase) == ($here | ascii_downcase))
            | "branch=" + .branch' tools/address.json >> "$GITHUB_OUTPUT"

  publish:
    needs: address
    if: github.ref == format('refs/heads/{0}', needs.address.outputs.branch)
    runs-on: ubuntu-latest
    timeout-minutes: 15
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python -m pip install -e ".[site]"
      - run: python tools/build_site.py site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v4
