name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  # Where shared links point. Set the repository variable for a domain of your own.
  CARDIOID_SITE: ${{ vars.CARDIOID_SITE || format('https://{0}.github.io/{1}/', github.repository_owner, github.event.repository.name) }}
  # The version that Tauri's command line would install.
  NDK_VERSION: 29.0.13846066

defaults:
  run:
    shell: bash

jobs:
  package:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: linux
            runner: ubuntu-24.04
            platform: desktop
            files: target/release/bundle/deb/*.deb
          - name: macos
            runner: macos-15
            platform: desktop
            files: target/release/bundle/dmg/*.dmg
          - name: windows
            runner: windows-2025
            platform: desktop
            files: target/release/bundle/nsis/*.exe
          - name: android
            runner: ubuntu-24.04
            platform: android
            files: Cardioid-android-*.apk
          - name: ios
            runner: macos-15
            platform: ios
            files: Cardioid-ios-simulator.zip
    steps:
      - name: Keep the scripts' line endings
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 26
      - run: rustup update --no-self-update stable && rustup default stable

      - if: matrix.platform == 'android'
        uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - name: Install the NDK
        if: matrix.platform == 'android'
        run: |
          "$ANDROID_HOME/cmdline-tools/latest/bin/sdkmanager" --install "ndk;$NDK_VERSION" <<<y
          echo "NDK_HOME=$ANDROID_HOME/ndk/$NDK_VERSION" >>"$GITHUB_ENV"

      - run: scripts/package ${{ matrix.platform }}

      - name: Sign the APK, if the repository has a key
        if: matrix.platform == 'android'
        env:
          KEYSTORE: ${{ secrets.ANDROID_KEYSTORE_BASE64 }}
          KEYSTORE_PASSWORD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
        run: |
          built=(gen/android/app/build/outputs/apk/*/release/*.apk)
          if [ -n "$KEYSTORE" ]; then
            signers=("$ANDROID_HOME"/build-tools/*/apksigner)
            base64 --decode <<<"$KEYSTORE" >"$RUNNER_TEMP/keystore"
            "${signers[-1]}" sign --ks "$RUNNER_TEMP/keystore" --ks-pass env:KEYSTORE_PASSWORD \
              --out Cardioid-android-arm64.apk "${built[0]}"
          else
            cp "${built[0]}" Cardioid-android-arm64-unsigned.apk
          fi
      - name: Zip the simulator's app
        if: matrix.platform == 'ios'
        run: ditto -c -k --keepParent gen/apple/build/arm64-sim/Cardioid.app Cardioid-ios-simulator.zip

      - uses: actions/upload-artifact@v5
        with:
          name: package-${{ matrix.name }}
          path: ${{ matrix.files }}
          if-no-files-found: error

  draft:
    name: Draft the release
    # With whatever was built: a platform that failed does not hold back the others.
    if: ${{ !cancelled() && github.ref_type == 'tag' }}
    needs: package
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: package-*
          path: files
          merge-multiple: true
      - name: Make the draft, or add to it when failed jobs are run again
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null || gh release create "$GITHUB_REF_NAME" --draft --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber files/*

  site:
    name: Build the site
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 26
      - run: rustup update --no-self-update stable && rustup default stable && rustup target add wasm32-unknown-unknown
      - run: scripts/web build
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/site

  publish:
    name: Publish the site
    needs: site
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
