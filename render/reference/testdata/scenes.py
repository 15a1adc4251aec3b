"""Builds eight scenes, exports each as glTF, and renders it with Cycles.

    PATH=/usr/bin:$PATH blender -b --factory-startup -P scenes.py -- FOLDER [principled] [SCENE...]

Cycles renders linear radiance: in the Cornell boxes with every bounce, and elsewhere direct light only.
Two things in Blender 3 are not what its exporter's file says: the Principled BSDF has
Burley's diffuse term where glTF has Lambert's, and a spot fades by another curve.
After the export both are rebuilt as glTF defines them, unless "principled" is given.
"""
import math
import os
import sys

import bpy
import numpy
from mathutils import Vector

WIDTH, HEIGHT, SAMPLES = 192, 108, 1024

folder, *words = sys.argv[sys.argv.index("--") + 1:]
folder = os.path.abspath(folder)


def material(color, roughness, metallic=0):
    m = bpy.data.materials.new("material")
    m.use_nodes = True
    bsdf = m.node_tree.nodes["Principled BSDF"]
    bsdf.distribution = "MULTI_GGX"
    bsdf.inputs["Base Color"].default_value = (*color, 1)
    bsdf.inputs["Roughness"].default_value = roughness
    bsdf.inputs["Metallic"].default_value = metallic
    return m


def glow(color, strength):
    m = material((0, 0, 0), 1)
    inputs = m.node_tree.nodes["Principled BSDF"].inputs
    inputs["Emission"].default_value, inputs["Emission Strength"].default_value = (*color, 1), strength
    return m


def as_gltf(m):
    """Replaces a dielectric's diffuse lobe by Lambert's, less what its specular lobe reflects head on."""
    nodes, link = m.node_tree.nodes, m.node_tree.links.new
    bsdf = nodes["Principled BSDF"]
    if bsdf.inputs["Metallic"].default_value:
        return
    color = tuple(bsdf.inputs["Base Color"].default_value)
    bsdf.inputs["Base Color"].default_value = (0, 0, 0, 1)  # which leaves its specular lobe
    diffuse, add = nodes.new("ShaderNodeBsdfDiffuse"), nodes.new("ShaderNodeAddShader")
    diffuse.inputs["Color"].default_value = [0.96 * c for c in color[:3]] + [1]
    link(bsdf.outputs[0], add.inputs[0])
    link(diffuse.outputs[0], add.inputs[1])
    link(add.outputs[0], nodes["Material Output"].inputs[0])


def fade_as_gltf(spot):
    """Replaces a spot's smooth step by the fade that KHR_lights_punctual gives its exported angles."""
    outer, inner = math.cos(spot.spot_size / 2), math.cos(spot.spot_size / 2 * (1 - spot.spot_blend))
    spot.spot_blend, spot.use_nodes = 0, True
    nodes, link = spot.node_tree.nodes, spot.node_tree.links.new
    axes = nodes.new("ShaderNodeSeparateXYZ")
    link(nodes.new("ShaderNodeTexCoord").outputs["Normal"], axes.inputs[0])

    def step(operation, a, b=0, clamp=True):
        node = nodes.new("ShaderNodeMath")
        node.operation, node.use_clamp = operation, clamp
        link(a, node.inputs[0])
        if isinstance(b, bpy.types.NodeSocket):
            link(b, node.inputs[1])
        else:
            node.inputs[1].default_value = b
        return node.outputs[0]

    cosine = step("ABSOLUTE", axes.outputs["Z"])
    fade = step("POWER", step("DIVIDE", step("SUBTRACT", cosine, outer), inner - outer), 2)
    link(step("DIVIDE", fade, cosine, False), nodes["Emission"].inputs["Strength"])  # Cycles' spot is a disc, dimmer off its axis.


def place(name, data, at, toward=None):
    o = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(o)
    o.location = at
    if toward is not None:
        o.rotation_euler = (Vector(toward) - Vector(at)).to_track_quat("-Z", "Y").to_euler()
    return o


def shape(add, m, smooth=False, **options):
    add(**options)
    o = bpy.context.object
    o.data.materials.append(m)
    if smooth:
        bpy.ops.object.shade_smooth()
    return o


def ball(at, radius, m):
    return shape(bpy.ops.mesh.primitive_ico_sphere_add, m, True, subdivisions=4, radius=radius, location=at)


def lamp(kind, at, toward, color, energy):
    light = bpy.data.lights.new(kind, kind)
    light.color, light.energy = color, energy
    if kind == "SUN":
        light.angle = 0
    else:
        light.shadow_soft_size = 0
    return place(kind, light, at, toward).data


def camera(at, toward):
    lens = bpy.data.cameras.new("camera")
    lens.lens, lens.clip_start, lens.clip_end = 45, 0.1, 40
    bpy.context.scene.camera = place("camera", lens, at, toward)


def still_life():
    mesh = bpy.ops.mesh
    shape(mesh.primitive_plane_add, material((0.5, 0.48, 0.44), 0.8), size=14)
    ball((-1.7, 0, 0.7), 0.7, material((0.7, 0.1, 0.08), 0.4))
    ball((1.8, -0.3, 0.7), 0.7, material((1, 0.77, 0.34), 0.5, 1))
    shape(mesh.primitive_cube_add, material((0.1, 0.25, 0.6), 0.6), size=1.2, location=(0.1, 1, 0.6), rotation=(0, 0, 0.6))
    shape(mesh.primitive_torus_add, material((0.15, 0.55, 0.2), 0.3), True, major_radius=0.5, minor_radius=0.2, location=(0, -1.2, 0.2))
    camera((0.8, -6, 4.2), (0, 0, 0.3))


def sun():
    still_life()
    lamp("SUN", (-3, -1.5, 4), (0, 0, 0), (1, 0.95, 0.85), 3)


def lamps():
    still_life()
    lamp("POINT", (-2.5, -2, 2), None, (1, 0.6, 0.3), 150)
    lamp("POINT", (2.5, 1.5, 2.5), None, (0.3, 0.6, 1), 200)
    spot = lamp("SPOT", (1.5, -3, 4), (0.3, -0.5, 0), (1, 1, 1), 400)
    spot.spot_size, spot.spot_blend = math.radians(45), 0.1


def room():
    """Two rooms without a ceiling, a doorway in the wall between them, and a table in the first."""
    wall, cube = material((0.7, 0.68, 0.62), 0.9), bpy.ops.mesh.primitive_cube_add
    shape(bpy.ops.mesh.primitive_plane_add, material((0.5, 0.42, 0.34), 0.8), size=14)
    for at, size in (((0, 2.5, 1.2), (8, 0.12, 2.4)), ((-4, 0, 1.2), (0.12, 5, 2.4)), ((4, 0, 1.2), (0.12, 5, 2.4)),
                     ((0.3, 1.5, 1.2), (0.12, 2, 2.4)), ((0.3, -1.5, 1.2), (0.12, 2, 2.4)), ((0.3, 0, 2.2), (0.12, 1, 0.4))):
        shape(cube, wall, size=1, location=at, scale=size)
    wood = material((0.4, 0.2, 0.08), 0.5)
    shape(cube, wood, size=1, location=(-2.4, -0.9, 0.72), scale=(1.2, 0.8, 0.05))
    for x in (-2.9, -1.9):
        for y in (-1.2, -0.6):
            shape(cube, wood, size=1, location=(x, y, 0.35), scale=(0.07, 0.07, 0.7))
    ball((-0.9, 1.2, 0.4), 0.4, material((0.1, 0.25, 0.6), 0.4))
    camera((-0.6, -6.5, 7.5), (0, 0.3, 0.3))


def room_point():
    room()
    lamp("POINT", (-1.7, 0.2, 1.7), None, (1, 0.9, 0.75), 120)


def room_spot():
    room()
    spot = lamp("SPOT", (-3.6, -1.2, 2.3), (-0.6, 0, 0), (1, 0.9, 0.75), 400)
    spot.spot_size, spot.spot_blend = math.radians(90), 0.15


def panorama():
    """The folder's sky.hdr or, without one, a gradient over dark ground with a warm glow and two coloured panels."""
    path = os.path.join(folder, "sky.hdr")
    if os.path.exists(path):
        return bpy.data.images.load(path)
    v, u = numpy.meshgrid((numpy.arange(128) + 0.5) / 128, (numpy.arange(256) + 0.5) / 256, indexing="ij")
    up = -numpy.cos(v * math.pi)[..., None]
    rgb = numpy.where(up > 0, numpy.array([0.8, 0.8, 0.85]) * (1 - up) + numpy.array([0.2, 0.35, 0.8]) * up, numpy.array([0.2, 0.16, 0.1]))
    rgb += numpy.exp(-((u - 0.86) ** 2 * 4 + (v - 0.72) ** 2) * 300)[..., None] * numpy.array([25, 20, 14])
    rgb += ((abs(u - 0.55) < 0.04) & (abs(v - 0.6) < 0.08))[..., None] * numpy.array([0.5, 3, 1])
    rgb += ((abs(u - 0.21) < 0.02) & (abs(v - 0.53) < 0.06))[..., None] * numpy.array([2, 0.3, 0.2])
    image = bpy.data.images.new("sky", 256, 128, float_buffer=True)
    image.pixels = numpy.concatenate([rgb, numpy.ones_like(up)], axis=2).ravel()
    image.filepath_raw, image.file_format = path, "HDR"
    image.save()
    return bpy.data.images.load(path)


def sky():
    for i, roughness in enumerate((0.1, 0.3, 0.55, 0.9)):
        for z, m in ((0.62, material((0.95, 0.64, 0.54), roughness, 1)), (-0.62, material((0.25, 0.5, 0.7), roughness))):
            o = ball((1.25 * i - 1.875, 0, z), 0.58, m)
            o.visible_shadow = o.visible_diffuse = o.visible_glossy = False  # Each sees the whole sky.
    camera((0.3, -7, 0.4), (0, 0, 0))
    tree = bpy.context.scene.world.node_tree
    texture = tree.nodes.new("ShaderNodeTexEnvironment")
    texture.image = panorama()
    tree.links.new(texture.outputs[0], tree.nodes["Background"].inputs[0])


def box():
    """A Cornell box of 4 m, open toward the camera, with thick walls."""
    white, red, green = (material(color, 1) for color in ((0.73, 0.73, 0.73), (0.63, 0.065, 0.05), (0.14, 0.45, 0.09)))
    for m, at, size, turn in (
        (white, (0, 0, -0.1), (4.4, 4, 0.2), 0), (white, (0, 0, 4.1), (4.4, 4, 0.2), 0), (white, (0, 2.1, 2), (4.4, 0.2, 4.4), 0),
        (red, (-2.1, 0, 2), (0.2, 4, 4), 0), (green, (2.1, 0, 2), (0.2, 4, 4), 0),
        (white, (-0.65, 0.55, 1.2), (1.2, 1.2, 2.4), 0.3), (white, (0.7, -0.75, 0.6), (1.2, 1.2, 1.2), -0.3),
    ):
        shape(bpy.ops.mesh.primitive_cube_add, m, size=1, location=at, scale=size, rotation=(0, 0, turn))
    camera((0, -7.1, 2), (0, 0, 2))
    bpy.context.scene.render.resolution_x = bpy.context.scene.render.resolution_y = 48


def cornell():
    """Lit by a glowing panel, so that all its light comes by way of the probes."""
    box()
    shape(bpy.ops.mesh.primitive_cube_add, glow((1, 0.9, 0.75), 8), size=1, location=(0, 0, 4.04), scale=(1.4, 1.4, 0.1))


def cornell_sun():
    """Lit by a sun that comes in at the open side."""
    box()
    lamp("SUN", (1.5, -3, 4), (0, 0, 0), (1, 0.95, 0.85), 3)


def gloss():
    """Four strips of metal, from polished to dull, that fill the view and reflect glowing bars beyond it."""
    for i, roughness in enumerate((0.05, 0.15, 0.3, 0.45)):
        shape(bpy.ops.mesh.primitive_plane_add, material((0.9, 0.9, 0.9), roughness, 1), size=1, location=(i - 1.5, 0, 0)).scale = (1, 6, 1)
    for color, z in (((1, 0.2, 0.1), 2.6), ((0.1, 0.5, 1), 3.8)):
        shape(bpy.ops.mesh.primitive_cube_add, glow(color, 2), size=1, location=(0, 4, z), scale=(12, 0.1, 0.7))
    camera((0, -3, 2.5), (0, 0, 0))
    bpy.context.scene.render.resolution_x, bpy.context.scene.render.resolution_y = 64, 36


for build in (sun, lamps, room_point, room_spot, sky, cornell, cornell_sun, gloss):
    name = build.__name__.replace("_", "-")
    if name not in words and set(words) - {"principled"}:
        continue
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.world = bpy.data.worlds.new("world")
    scene.world.use_nodes = True
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (0, 0, 0, 1)
    scene.render.resolution_x, scene.render.resolution_y, scene.render.resolution_percentage = WIDTH, HEIGHT, 100
    build()
    bpy.ops.export_scene.gltf(filepath=os.path.join(folder, name + ".glb"), export_cameras=True, export_lights=True,
                              export_texcoords=False, convert_lighting_mode="COMPAT")
    if "principled" not in words:
        for m in bpy.data.materials:
            as_gltf(m)
        for light in bpy.data.lights:
            if light.type == "SPOT":
                fade_as_gltf(light)
    scene.render.engine = "CYCLES"
    cycles = scene.cycles
    cycles.samples, cycles.use_adaptive_sampling, cycles.use_denoising = SAMPLES, False, False
    cycles.max_bounces, cycles.sample_clamp_indirect, cycles.light_sampling_threshold, cycles.blur_glossy = 0, 0, 0, 0
    if name.startswith("cornell"):
        cycles.max_bounces = cycles.diffuse_bounces = cycles.glossy_bounces = 32
    cycles.pixel_filter_type = "BOX"
    picture = scene.render.image_settings
    picture.file_format, picture.color_mode, picture.color_depth, picture.exr_codec = "OPEN_EXR", "RGB", "16", "ZIP"
    scene.render.use_stamp_filename = scene.render.use_stamp_date = scene.render.use_stamp_render_time = False
    scene.render.filepath = os.path.join(folder, name + ".exr")
    bpy.ops.render.render(write_still=True)
