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
        with:
          # The job's own token may not push a tag whose workflow files differ from those at every branch's tip.
          token: ${{ secrets.RELEASE_TOKEN || github.token }}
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
          tags: ${{ steps.names.outputs.image }}:${{ github.ref_name }}
      # The tag moves before the image does, so that a refusal leaves both at the same release.
      - name: Move the major tag, and then its image
        env:
          IMAGE: ${{ steps.names.outputs.image }}
          MAJOR: ${{ steps.names.outputs.major }}
        run: |
          newest=$(git ls-remote --tags --refs origin "$MAJOR.*" | sed 's|.*/||' | grep -Ex 'v[0-9]+(\.[0-9]+){2}' | sort -V | tail -n 1)
          if [ "$newest" != "$GITHUB_REF_NAME" ]; then
            echo "::notice::$MAJOR is not moved, since $newest is newer."
            exit 0
          fi
          if ! git push --force origin "HEAD:refs/tags/$MAJOR"; then
            echo "::error::$MAJOR was not moved, nor was its image. Add the secret RELEASE_TOKEN (a token that may write contents and workflows), and run this job again."
            exit 1
          fi
          docker buildx imagetools create --tag "$IMAGE:$MAJOR" "$IMAGE:$GITHUB_REF_NAME"
