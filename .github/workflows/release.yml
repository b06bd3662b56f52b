name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # The oldest Ubuntu, so that the binary runs on older C libraries too.
          - { runner: ubuntu-22.04, name: linux-x86_64 }
          - { runner: macos-latest, name: macos-arm64 }
          - { runner: windows-latest, name: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libasound2-dev libudev-dev
      - run: cargo build --release --locked -p typein
      - name: Try the binary and pack it
        env:
          FOLDER: typein-${{ github.ref_name }}-${{ matrix.name }}
          TYPEIN: target/release/typein${{ matrix.suffix }}
        run: |
          "$TYPEIN" run crimbo --headless --frames 100
          mkdir -p "$FOLDER/completions"
          cp -r "$TYPEIN" README.md LICENSE-* docs "$FOLDER"
          "$TYPEIN" man > "$FOLDER/typein.1"
          for shell in bash zsh fish powershell; do
            "$TYPEIN" completions "$shell" > "$FOLDER/completions/typein.$shell"
          done
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "$FOLDER.zip" "$FOLDER"
          else
            tar czf "$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: |
            typein-*.zip
            typein-*.tar.gz

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes typein-*
        env:
          GH_TOKEN: ${{ github.token }}
