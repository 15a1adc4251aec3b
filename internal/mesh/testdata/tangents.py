"""Exports the meshes that the tangents are tested against, with Blender's own.

    PATH=/usr/bin:$PATH blender --background --factory-startup --python tangents.py
"""
import math
import os
import random

import bmesh
import bpy
import numpy

if not hasattr(numpy, "bool"):
    numpy.bool = bool  # Blender 3.4's exporter predates NumPy 1.24.

FOLDER = os.path.dirname(os.path.abspath(__file__))


def export(name, mesh, smooth=True):
    """Writes NAME.glb. Blender treats quads apart, and glTF has none."""
    bmesh.ops.triangulate(mesh, faces=mesh.faces)
    for face in mesh.faces:
        face.smooth = smooth
    bpy.ops.wm.read_factory_settings(use_empty=True)
    data = bpy.data.meshes.new(name)
    mesh.to_mesh(data)
    bpy.context.collection.objects.link(bpy.data.objects.new(name, data))
    bpy.ops.export_scene.gltf(filepath=os.path.join(FOLDER, name + ".glb"), export_tangents=True)


def start():
    random.seed(1)
    mesh = bmesh.new()
    return mesh, mesh.loops.layers.uv.new()


def sphere():
    mesh, _ = start()
    bmesh.ops.create_uvsphere(mesh, u_segments=10, v_segments=7, radius=1, calc_uvs=True)
    for vertex in mesh.verts:
        vertex.co *= random.uniform(0.85, 1.15)
    return mesh


def hills(mapping):
    mesh, uv = start()
    bmesh.ops.create_grid(mesh, x_segments=8, y_segments=8, size=1)
    for vertex in mesh.verts:
        vertex.co.z = 0.3 * math.sin(3 * vertex.co.x + 1) * math.cos(2 * vertex.co.y)
        for loop in vertex.link_loops:
            loop[uv].uv = mapping(vertex.co.x, vertex.co.y)
    return mesh, uv


def swirl(x, y):
    return x + 0.2 * math.sin(2 * y), y + 0.3 * x * x


def seams():
    """Every other pair of faces is an island, so islands also meet at corners only."""
    mesh, uv = hills(swirl)
    for face in mesh.faces:
        x, y, _ = face.calc_center_median()
        if (math.floor(2 * x) + math.floor(2 * y)) % 2:
            for loop in face.loops:
                loop[uv].uv = -loop[uv].uv.y, loop[uv].uv.x + 3
    return mesh


def degenerate():
    """Has faces with no area in the texture, and faces with two corners at one place."""
    mesh, uv = hills(lambda x, y: (min(x, 0.25) + max(x, 0.5), y + 0.1 * y * y))
    mesh.verts.ensure_lookup_table()
    for moved, onto in (19, 20), (47, 56):
        mesh.verts[moved].co = mesh.verts[onto].co
    for face in list(mesh.faces)[:2]:
        for loop in face.loops:
            loop[uv].uv = 0.5, 0.5
    return mesh


export("smooth", sphere())
export("flat", sphere(), smooth=False)
export("mirrored", hills(lambda x, y: swirl(abs(x), y))[0])
export("seams", seams())
export("degenerate", degenerate())
