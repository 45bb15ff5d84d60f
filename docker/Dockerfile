# The scorecard-tools image, which stands in for the tools that a machine lacks. `sc image build` builds it.
ARG BASE=debian:13-slim
FROM $BASE

# Any *.crt file beside this one is a bundle of certificate authorities to trust.
COPY install-toolchains *.crt /usr/local/share/scorecard/
# Names of packs, joined by commas, or "all".
ARG TOOLCHAINS=all
RUN bash /usr/local/share/scorecard/install-toolchains "$TOOLCHAINS"

ENV LANG=C.UTF-8 \
    LLVM_COV=/usr/bin/llvm-cov \
    LLVM_PROFDATA=/usr/bin/llvm-profdata \
    NODE_EXTRA_CA_CERTS=/etc/ssl/certs/ca-certificates.crt \
    PIP_CERT=/etc/ssl/certs/ca-certificates.crt
