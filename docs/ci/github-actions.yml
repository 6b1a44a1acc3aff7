name: Render graphs
on: [push, pull_request]
permissions:
  contents: read
jobs:
  validate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
      - name: Install lurgrt
        run: cargo install --locked --git "$LURGRT_GIT_URL" lurgrt
        env:
          LURGRT_GIT_URL: ${{ vars.LURGRT_GIT_URL }}
      # Cook the graphs here, unless the packages are committed.
      - name: Validate
        run: lurgrt validate out/render-graph --format github
