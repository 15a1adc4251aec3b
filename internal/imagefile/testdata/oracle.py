"""Other people's decoders and encoders, for the tests of this package.

decode OUT FILE...  writes OUT/N.I for image I of file N: width and height as two
                    uint32, then float32 RGBA on the scale of the file's depth.
encode OUT          writes files in the variants that the corpus lacks.
"""
import io
import os
import struct
import subprocess
import sys

import numpy as np
import OpenImageIO as oiio
from PIL import Image, ImageOps

oiio.attribute("threads", 1)
oiio.attribute("exr_threads", -1)


def rgba(a, one):
    a = a.reshape(a.shape[0], a.shape[1], -1).astype("f4")
    if a.shape[2] <= 2:
        a = np.dstack([a[..., :1]] * 2 + [a])
    return a[..., :4] if a.shape[2] > 3 else np.dstack([a, np.full(a.shape[:2], one, "f4")])


def pillow(file):
    return [np.array(ImageOps.exif_transpose(Image.open(file)).convert("RGBA"))]


def pypng(path):
    import png
    width, height, rows, info = png.Reader(filename=path).read()
    a = np.array([list(r) for r in rows]).reshape(height, width, -1)
    if info.get("palette") and info["planes"] == 1:
        return [np.array([(c + (255,))[:4] for c in info["palette"]])[a[..., 0]]]
    one = 65535 if info["bitdepth"] == 16 else 255
    out = rgba(a * (one // (2 ** info["bitdepth"] - 1)), one)
    if info.get("transparent") is not None:
        out[(a == info["transparent"]).all(axis=2), 3] = 0
    return [out]


def openimageio(path, mips=False):
    config = oiio.ImageSpec()
    config["oiio:UnassociatedAlpha"] = 1
    source, images = oiio.ImageInput.open(path, config), []
    while source.seek_subimage(0, len(images)) and (mips or not images):
        s = source.spec()
        one = {"uint8": 255, "uint16": 65535}.get(str(s.format), 1)
        a = rgba(source.read_image(0, len(images), 0, s.nchannels, "float") * one, one)
        if path.endswith(".exr"):
            partial = (a[..., 3] > 0) & (a[..., 3] < 1)
            a[partial, :3] /= a[partial, 3:]
            shown = np.zeros((s.full_height, s.full_width, 4), "f4")
            shown[s.y - s.full_y:, s.x - s.full_x:][:s.height, :s.width] = a
            a = shown
        images.append(a if one == 1 else a.round())
    return images


def dds(path, out):
    data = bytearray(open(path, "rb").read())
    dxgi = data[128] if data[84:88] == b"DX10" else 0
    if dxgi == 29:
        return pillow(path)
    if dxgi == 99:  # OpenImageIO knows BC7 only without sRGB.
        data[128], path = 98, out + "/t.dds"
        open(path, "wb").write(data)
    images = openimageio(path, True)
    if dxgi == 83:  # two channels, which rgba() took for grey and alpha
        for a in images:
            a[..., 1], a[..., 2], a[..., 3] = a[..., 3], 0, 255
    return images


def astc(blocks, width, height, side, srgb, out):
    size = b"".join(struct.pack("<I", v)[:3] for v in (width, height, 1))
    open(out + "/t.astc", "wb").write(b"\x13\xab\xa1\x5c" + bytes(side + [1]) + size + blocks)
    subprocess.run(["astcenc", "-ds" if srgb else "-dl", out + "/t.astc", out + "/t.png", "-j", "1", "-silent"], check=True)
    return pillow(out + "/t.png")[0]


BASIS = """
const fs = require("fs"), [dir, path] = process.argv.slice(1);
new Function("require", "__dirname", fs.readFileSync(dir + "/basis_transcoder.js") + ";return BASIS")(require, dir)(
  {wasmBinary: fs.readFileSync(dir + "/basis_transcoder.wasm")}).then(m => {
  m.initializeBasis();
  const f = new m.KTX2File(new Uint8Array(fs.readFileSync(path)));
  f.startTranscoding();
  for (let mip = 0; mip < f.getLevels(); mip++) {
    const out = new Uint8Array(f.getImageTranscodedSizeInBytes(mip, 0, 0, 13));
    f.transcodeImage(out, mip, 0, 0, 13, 0, -1, -1);
    process.stdout.write(out);
  }
})"""


def ktx2(path, out):
    data = open(path, "rb").read()
    vk, _, width, height, depth, layers, faces, mips = struct.unpack_from("<8I", data, 12)
    count, images = max(depth, 1) * max(layers, 1) * faces, []
    if vk == 0:
        transcoded = io.BytesIO(subprocess.check_output(["node", "-e", BASIS, os.environ["BASIS"], path]))
    for mip in range(mips):
        at, size = struct.unpack_from("<2Q", data, 80 + 24 * mip)
        w, h = max(width >> mip, 1), max(height >> mip, 1)
        for n in range(count):
            b = data[at + n * size // count:][:size // count]
            if vk == 0:
                a = np.frombuffer(transcoded.read(4 * w * h), "u1").reshape(h, w, 4).copy()
                if b"KTXswizzle\0rg01" in data:
                    a[..., 2:] = 0, 255
            elif vk >= 157:
                dfd = struct.unpack_from("<I", data, 48)[0]
                a = astc(b, w, h, [data[dfd + 16] + 1, data[dfd + 17] + 1], vk % 2 == 0, out)
            elif vk in (132, 146):
                a = np.array(Image.frombytes("RGBA", (w, h), b, "bcn", 1 if vk == 132 else 7))
            else:
                a = rgba(np.frombuffer(b, {29: "u1", 43: "u1", 97: "f2", 109: "f4"}[vk]).reshape(h, w, -1), 255)
            images.append(a)
    return images


def decode(out, paths):
    for n, path in enumerate(paths):
        ext = os.path.splitext(path)[1]
        if ext == ".ktx2":
            images = ktx2(path, out)
        elif path.endswith("rgb32bf.bmp"):  # Neither library follows these masks.
            data = open(path, "rb").read()
            start, _, width, height = struct.unpack_from("<4I", data, 10)
            words = np.frombuffer(data, "<u4", width * height, start).reshape(height, width)[::-1]
            images = [rgba(np.dstack([(words & m) // (m & -m) for m in struct.unpack_from("<3I", data, 54)]), 255)]
        elif os.path.basename(path).startswith("pillow"):
            images = pillow(path)
        elif ext == ".png" and os.path.getsize(path) < 10000:  # Pillow drops the low byte of 16-bit colour.
            images = pypng(path)
        elif ext == ".dds":
            images = dds(path, out)
        else:
            images = openimageio(path) if ext in (".exr", ".hdr", ".tif") or path.endswith("4rle.bmp") else pillow(path)
        for i, a in enumerate(images):
            open(f"{out}/{n}.{i}", "wb").write(struct.pack("<2I", a.shape[1], a.shape[0]) + a.astype("<f4").tobytes())


def picture(width, height):
    """Ramps, edges, a flat area and some noise, from 0 to 1."""
    y, x = np.mgrid[:height, :width]
    a = np.dstack([x / width, y / height, (x // 5 + y // 7) % 2 * 0.8, 1 - (x + y) / (width + height) * 0.9])
    a[height // 2:] += np.random.RandomState(1).rand(height - height // 2, width, 4) * 0.02
    a[:9, :20] = 0.5
    return a.clip(0, 1).astype("f4")


def write(path, a, kind, tile=0, names=None, **attributes):
    spec = oiio.ImageSpec(a.shape[1], a.shape[0], a.shape[2], kind)
    spec.tile_width = spec.tile_height = tile
    if a.shape[2] == 2:
        spec.channelnames, spec.alpha_channel = ("Y", "A"), 1
    if names:
        spec.channelnames = names
    for key, value in attributes.items():
        spec[key.replace("__", ":")] = value
    file = oiio.ImageOutput.create(path)
    assert file.open(path, spec) and file.write_image(np.ascontiguousarray(a)) and file.close(), file.geterror()


def encode(out):
    os.chdir(out)
    a = picture(67, 45)
    light = a * np.float32([40, 3, 1, 1])
    for compression in "none rle zips zip piz pxr24 b44 b44a dwaa dwab".split():
        for kind in "half", "float":
            for tile in 0, 32:
                write(f"{compression}-{kind}-{tile}.exr", light, kind, tile, compression=compression)
        write(f"{compression}-gray.exr", light[..., :1], "half", compression=compression)
    many = (np.arange(32 * 1100) * 5 // 6).astype("u2").view("f2").reshape(32, 1100, 1)
    write("piz-many-values.exr", many, "half", compression="piz")
    layer = [f"ViewLayer.Combined.{c}" for c in "RGBA"] + ["ViewLayer.Depth.Z"]
    write("layers.exr", np.dstack([light, a[..., 0]]), "half", names=layer, compression="dwaa")
    specs = [oiio.ImageSpec(67, 45, 4, "half") for _ in range(2)]
    specs[0].tile_width = specs[0].tile_height = specs[1].tile_width = specs[1].tile_height = 16
    parts = oiio.ImageOutput.create("parts.exr")
    assert parts.open("parts.exr", tuple(specs)) and parts.write_image(light)
    assert parts.open("parts.exr", specs[1], "AppendSubimage") and parts.write_image(a) and parts.close()
    write("runs.hdr", light[..., :3], "float")
    write("narrow.hdr", light[:, :5, :3], "float")
    for compression in "none lzw zip packbits".split():
        for kind in "uint8", "uint16", "half", "float":
            for name, channels, tile, planar in ("rgba", 4, 0, "contig"), ("tiles", 3, 32, "contig"), ("planes", 3, 0, "separate"), ("gray", 1, 0, "contig"), ("gray-alpha", 2, 16, "separate"):
                write(f"{compression}-{kind}-{name}.tif", a[..., :channels], kind, tile, compression=compression,
                      planarconfig=planar, oiio__UnassociatedAlpha=1, tiff__half=1)
    write("big-endian.tif", a[..., :3], "uint16", compression="lzw", oiio__endian="big")
    image = Image.fromarray((a * 255).astype("u1"))
    rgb = image.convert("RGB")
    for mode in "1", "P", "CMYK":
        rgb.convert(mode).save(f"pillow-{mode}.tif", compression="tiff_lzw")
    for mode in "RGBA", "RGB", "L":
        image.convert(mode).save(f"pillow-{mode}.tga", compression="tga_rle")
    for size in (67, 45), (66, 44), (1, 1), (4, 3), (5, 17):
        for sampling in range(3):
            for progressive in False, True:
                rgb.resize(size).save(f"pillow-{size[0]}-{sampling}-{progressive}.jpg", subsampling=sampling, progressive=progressive)
        image.resize(size).save(f"pillow-{size[0]}-lossy.webp", quality=80)
        image.resize(size).save(f"pillow-{size[0]}-lossless.webp", lossless=True)
    rgb.save("t.ppm")
    open("t.txt", "w").write("0;1;2;")
    for sampling in "2x1", "1x2", "2x2", "4x1", "3x1", "2x2,2x1,1x1":
        for n, options in enumerate(["-restart 1", "-restart 3B -progressive", "-restart 5B -scans t.txt", "-rgb", "-grayscale -progressive"]):
            subprocess.run(["cjpeg", "-sample", sampling, *options.split(), "-outfile", f"pillow-{sampling}-{n}.jpg", "t.ppm"], check=True)
    rgb.convert("CMYK").save("pillow-cmyk.jpg", subsampling=2)
    for orientation in range(1, 9):
        exif = Image.Exif()
        exif[274] = orientation
        image.save(f"pillow-turned-{orientation}.png", exif=exif)
        image.save(f"pillow-turned-{orientation}.webp", exif=exif)
    rgb.save("pillow-plain.dds")
    image.save("pillow-alpha.dds")
    # Greys, thin alpha and noise lead the encoder to every endpoint mode and partition count.
    varied = np.vstack([a, a[..., [0, 0, 0, 3]], a[..., [2, 2, 2, 1]] * 0.1, a.round(), np.random.RandomState(2).rand(12, 67, 4)])
    opaque = varied.copy()
    opaque[..., 3] = 1
    Image.fromarray((np.hstack([varied, opaque]) * 255).astype("u1")).save("varied.png")
    for n, side in enumerate("4x4 5x4 5x5 6x5 6x6 8x5 8x6 8x8 10x5 10x6 10x8 10x10 12x10 12x12".split()):
        subprocess.run(["astcenc", "-cs" if n % 2 else "-cl", "varied.png", "t.astc", side, "-medium", "-j", "1", "-silent"], check=True)
        blocks = open("t.astc", "rb").read()[16:]
        head = struct.pack("<13I5Q", 157 + 2 * n + n % 2, 1, 134, len(varied), 0, 0, 1, 1, 0, 104, 44, 0, 0, 0, 0, 160, len(blocks), len(blocks))
        dfd = struct.pack("<2I2H8B", 44, 0, 2, 40, 162, 1, 1 + n % 2, 0, *[int(v) - 1 for v in side.split("x")], 0, 0)
        open(f"astc-{side}.ktx2", "wb").write((b"\xabKTX 20\xbb\r\n\x1a\n" + head + dfd).ljust(160, b"\0") + blocks)
    for name in "t.astc", "t.ppm", "t.txt":
        os.remove(name)


if sys.argv[1] == "decode":
    decode(sys.argv[2], sys.argv[3:])
else:
    encode(sys.argv[2])
