# What the tests need. `make tools` installs it: Debian's packages on the system, the rest under .tools.
APT   := libvulkan1 xvfb xdotool python3-pil qemu-user gcc librsvg2-bin python3-png python3-openimageio astcenc sox lame mpg123
CONDA := mesa-lavapipe=26.2.3 vulkan-validation-layers=1.4.341 libvulkan-headers=1.4.341 glslang=16.6.0 golangci-lint=2.12.2
NPM   := gltf-validator@2.0.0-dev.3.10 meshoptimizer@1.3.0
