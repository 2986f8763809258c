# From the top of the checkout:
#   docker build -f docker/Dockerfile -t kirkwood --build-arg COMMIT=$(git rev-parse --short=12 HEAD) .

# Debian 12 or newer, or a derivative.
ARG BASE_IMAGE=docker.io/library/debian:12-slim

FROM ${BASE_IMAGE} AS build
WORKDIR /src
# ./run holds the one list of build dependencies.
COPY run ./
RUN bash -c 'source ./run && install_packages "${program_packages[@]}" ccache dpkg-dev file'
# The browser client's toolchain gets a layer of its own. WEB=OFF builds a server without it.
ARG WEB=ON
COPY cmake/debian_packages.sh cmake/
COPY client/web/build.sh client/web/
RUN [ "${WEB}" = OFF ] || bash -c 'source ./run && use_web_build && fetch_web_toolchain'
COPY . .
# The commit that --version and each replay name.
ARG COMMIT=unknown
ARG CMAKE_FLAGS=
ARG JOBS=
RUN --mount=type=cache,target=/var/cache/kirkwood-ccache \
    export CCACHE_DIR=/var/cache/kirkwood-ccache \
 && cmake --preset release -DKIRKWOOD_CLIENT=OFF -DKIRKWOOD_TESTS=OFF \
          -DKIRKWOOD_COMMIT="${COMMIT}" ${CMAKE_FLAGS} \
 && cmake --build --preset release --parallel "${JOBS:-$(nproc)}" \
          --target kirkwood-server kirkwood-bots kirkwood-replay \
 && { [ "${WEB}" = OFF ] || bash -c 'source ./run && use_web_build && install_web'; } \
 && cpack --config build/release/CPackConfig.cmake -G DEB

FROM ${BASE_IMAGE}
# Copied rather than mounted: buildah's and Podman's layer cache doesn't look at what a RUN mounts,
# and would keep an earlier build's programs and label.
COPY --from=build /src/build/release/packages/*.deb /tmp/
# The package names the libraries that it needs, whichever base it was built on.
# A new volume takes its modes from /data, which is how any UID can write to it.
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends /tmp/*.deb \
 && apt-get clean \
 && rm -rf /tmp/*.deb /var/lib/apt/lists/* \
 && install -d -m 1777 /data /data/replays

ARG COMMIT=unknown
LABEL org.opencontainers.image.title="Kirkwood server" \
      org.opencontainers.image.revision="${COMMIT}"

# Variables rather than flags, so that the health check and `admin` see the same settings.
ENV KIRKWOOD_HTTP_BIND=0.0.0.0 \
    KIRKWOOD_DATA_DIR=/data \
    KIRKWOOD_IN_CONTAINER=1

# Numeric, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 7777/udp 7777/tcp
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s --retries=3 \
    CMD ["kirkwood-server", "healthcheck"]
ENTRYPOINT ["kirkwood-server"]
CMD []
