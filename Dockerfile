# docker build --target cpu  --tag IMAGE .
# docker build --target cuda --tag IMAGE .
# docs/deployment.md describes the build arguments.

FROM python:3.11-slim-bookworm AS base
ENV PATH=/opt/standfirst/bin:$PATH

# Only the list of requirements goes on, so that other edits leave the large layer of dependencies cached.
FROM base AS requirements
ARG EXTRAS=""
WORKDIR /src
COPY pyproject.toml ./
RUN python -c 'import os, tomllib; \
project = tomllib.load(open("pyproject.toml", "rb"))["project"]; \
extras = [project["optional-dependencies"][name] for name in os.environ["EXTRAS"].replace(",", " ").split()]; \
print(*sum(extras, project["dependencies"]), sep="\n")' > requirements.txt

FROM base AS dependencies
# Faust and pycld2 have no wheels for Arm.
# Debian keeps only a package's latest version, so a pin would break the build.
# hadolint ignore=DL3008
RUN apt-get update && apt-get install --yes --no-install-recommends g++ && rm -rf /var/lib/apt/lists/*
ARG TORCH_INDEX=""
WORKDIR /src
COPY constraints.txt ./
COPY --from=requirements /src/requirements.txt ./
# hadolint ignore=DL3013
RUN python -m venv /opt/standfirst \
 && pip install --no-cache-dir --constraint constraints.txt --no-deps ${TORCH_INDEX:+"--index-url=$TORCH_INDEX"} torch \
 && pip install --no-cache-dir --constraint constraints.txt --requirement requirements.txt
# Where triton is installed, torch hands it some operations on a GPU, and it then needs a C compiler at run time.
RUN pip uninstall --yes triton

FROM dependencies AS dependencies-cuda
RUN python -c 'import sys, torch; sys.exit(not torch.version.cuda and "TORCH_INDEX holds a build without CUDA")'

FROM base AS package
WORKDIR /src
COPY pyproject.toml README.md LICENSE ./
COPY stream stream
COPY summarizers summarizers
RUN pip wheel --no-cache-dir --no-deps --wheel-dir /wheels .

FROM base AS runtime
# The kernel drops a signal to process 1 until that has a handler, so tini stands there and passes signals on.
# hadolint ignore=DL3008
RUN apt-get update && apt-get install --yes --no-install-recommends tini && rm -rf /var/lib/apt/lists/*
# Any user id works: with USER set, libraries do not look for it in /etc/passwd.
ENV HOME=/tmp USER=standfirst STANDFIRST_HTTP_HOST=0.0.0.0
EXPOSE 6066
ENTRYPOINT ["tini", "--", "standfirst"]
CMD ["worker"]

FROM runtime AS cuda
# Torch brings CUDA's libraries, and NVIDIA's container runtime mounts the driver.
# GKE mounts it under /usr/local/nvidia instead, where the loader does not look by itself.
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility STANDFIRST_DEVICE=cuda LD_LIBRARY_PATH=/usr/local/nvidia/lib64
COPY --from=dependencies-cuda /opt/standfirst /opt/standfirst
RUN --mount=from=package,source=/wheels,target=/wheels pip install --no-cache-dir --no-deps /wheels/*.whl
USER 10001:10001

FROM runtime AS cpu
COPY --from=dependencies /opt/standfirst /opt/standfirst
RUN --mount=from=package,source=/wheels,target=/wheels pip install --no-cache-dir --no-deps /wheels/*.whl
USER 10001:10001
