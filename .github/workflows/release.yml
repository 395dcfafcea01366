name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: write
  packages: write

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - name: Check the tag and name the image
        id: names
        run: |
          grep -qF "\"${GITHUB_REF_NAME#v}\"" pam/version.py || { echo "::error::pam/version.py differs from the tag"; exit 1; }
          echo "image=ghcr.io/${GITHUB_REPOSITORY,,}" >> "$GITHUB_OUTPUT"
          echo "major=${GITHUB_REF_NAME%%.*}" >> "$GITHUB_OUTPUT"
      - name: Grade with this commit before publishing it
        uses: ./
        with:
          path: examples/hangman/correct
      - uses: docker/login-action@v4
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - uses: docker/build-push-action@v7
        with:
          context: .
          push: true
          labels: org.opencontainers.image.source=${{ github.server_url }}/${{ github.repository }}
          tags: |
            ${{ steps.names.outputs.image }}:${{ github.ref_name }}
            ${{ steps.names.outputs.image }}:${{ steps.names.outputs.major }}
      - name: Move the major tag
        env:
          MAJOR: ${{ steps.names.outputs.major }}
        run: |
          git tag --force "$MAJOR"
          git push --force origin "refs/tags/$MAJOR"
