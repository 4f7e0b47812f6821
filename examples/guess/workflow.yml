# Copy to .github/workflows/test.yml, in a repository laid out like this folder. Set the repository
# variable EINSTEIN_GIT to the URL that you cloned the emulator from.
name: Test
on: [push, pull_request]
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: sudo apt-get update && sudo apt-get install -y pasmo
      - run: cargo install --locked --git "${{ vars.EINSTEIN_GIT }}" tatung-einstein
      - run: make -B
      - run: einstein test tests --strict --junit junit.xml
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results
          path: |
            junit.xml
            test-results/
