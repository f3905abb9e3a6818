# docs/operations.md says how to build and run this image.
FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION COMMIT
RUN stamp=github.com/gasmirror/gasmirror/internal/version && \
    CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath -o out/gasmirror \
        -ldflags "-s -w -X $stamp.release=$VERSION -X $stamp.commit=$COMMIT" ./cmd/gasmirror && \
    mkdir out/logs

FROM scratch
COPY --from=build /src/out/gasmirror /gasmirror
COPY --from=build --chown=65532:65532 /src/out/logs /logs
# A number, so that Kubernetes can tell that it is not root.
USER 65532:65532
ENV GASMIRROR_WS=:27777 GASMIRROR_KCP=:7777 GASMIRROR_TCP=:7777 GASMIRROR_CONSOLE_FORMAT=json
EXPOSE 27777/tcp 7777/udp 7777/tcp
ENTRYPOINT ["/gasmirror"]
CMD ["serve"]
