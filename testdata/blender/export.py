"""Builds a small scene and exports it again after each kind of change that artists make.

    PATH=/usr/bin:$PATH blender --background --factory-startup --python testdata/blender/export.py

The changes add up, so importing the last file over the first makes them all at once.
names.json says what each thing is called in each file, by the name that it was
created with. The models themselves carry no ids.
"""

import json
import os

import bmesh
import bpy

HERE = os.path.dirname(os.path.abspath(__file__))
things = {}  # By "type/first name".
steps = []


def track(kind, thing, name):
    thing.name = name
    things[kind + "/" + name] = thing
    return thing


def node(name):
    return things["node/" + name]


def material(name, color, roughness=0.5, metallic=0.0):
    m = track("material", bpy.data.materials.new(name), name)
    m.use_nodes = True
    inputs = m.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (*color, 1)
    inputs["Roughness"].default_value = roughness
    inputs["Metallic"].default_value = metallic
    return m


def paint(image, shade):
    image.pixels = [c for i in range(64) for c in (shade, (i // 8 + i) % 2 * 0.3, 0.1, 1)]
    image.pack()


def texture(m, name):
    image = track("texture", bpy.data.images.new(name, 8, 8), name)
    paint(image, 0.6)
    source = m.node_tree.nodes.new("ShaderNodeTexImage")
    source.image = image
    m.node_tree.links.new(source.outputs["Color"], m.node_tree.nodes["Principled BSDF"].inputs["Base Color"])


def shape(name, add, surface, location, **options):
    add(location=location, **options)
    o = track("node", bpy.context.object, name)
    track("mesh", o.data, name).materials.append(surface)
    return o


def place(name, data, location, parent=None):
    o = track("node", bpy.data.objects.new(name, data), name)
    o.location, o.parent = location, parent
    bpy.context.scene.collection.objects.link(o)
    return o


def edit(name, change):
    mesh = things["mesh/" + name]
    bm = bmesh.new()
    bm.from_mesh(mesh)
    change(bm)
    bm.to_mesh(mesh)
    bm.free()


def extrude_top(bm):
    top = max(bm.faces, key=lambda f: f.calc_center_median().z)
    for v in bmesh.ops.extrude_discrete_faces(bm, faces=[top])["faces"][0].verts:
        v.co.z += 0.5


def rename(**names):
    for key, name in names.items():
        things[key.replace("_", "/", 1)].name = name


def swap(kind, a, b):
    a, b = things[kind + "/" + a], things[kind + "/" + b]
    first, second = a.name, b.name
    a.name = "swapping"
    b.name = first
    a.name = second


def export(name):
    file = "%d-%s.glb" % (len(steps), name)
    bpy.ops.export_scene.gltf(filepath=os.path.join(HERE, file), export_lights=True, export_cameras=True)
    steps.append({"file": file, "names": {key: thing.name for key, thing in sorted(things.items())}})


def build():
    bpy.ops.wm.read_factory_settings(use_empty=True)
    add = bpy.ops.mesh
    wood, stone = material("Wood", (0.5, 0.3, 0.1)), material("Stone", (0.4, 0.4, 0.4), 0.9)
    red, blue = material("Red", (0.8, 0.1, 0.1), 0.3), material("Blue", (0.1, 0.1, 0.8), 0.3)
    texture(wood, "Planks")
    shape("Floor", add.primitive_plane_add, stone, (0, 0, 0), size=20)
    shape("Crate", add.primitive_cube_add, wood, (3, 0, 1))
    shape("Barrel", add.primitive_cylinder_add, wood, (-3, 0, 1), vertices=6)
    shape("Spike", add.primitive_cone_add, material("Steel", (0.7, 0.7, 0.7), 0.2, 1.0), (0, 4, 1), vertices=5)
    shape("Pillar", add.primitive_cylinder_add, stone, (6, 6, 2), vertices=4, depth=4)
    shape("Tent", add.primitive_cone_add, blue, (-6, 6, 1), vertices=4)
    shape("Rock", add.primitive_cube_add, material("Moss", (0.1, 0.4, 0.1), 1.0), (-6, -6, 0), size=0.7)
    ball = shape("Ball", add.primitive_ico_sphere_add, red, (0, -4, 1), subdivisions=1)
    for frame, height in ((1, 1), (4, 3), (7, 1)):
        ball.location.z = height
        ball.keyframe_insert("location", frame=frame)
    track("animation", ball.animation_data.action, "Bounce")

    cart = place("Cart", None, (6, -6, 0))
    wheel = shape("Wheel", add.primitive_circle_add, wood, (1, 0, 0), vertices=6, fill_type="NGON")
    wheel.parent = cart
    place("OtherWheel", wheel.data, (-1, 0, 0), cart)
    place("Spawn", None, (0, -8, 0))
    place("Lamp", bpy.data.lights.new("Lamp", "POINT"), (0, 0, 6))
    place("Camera", bpy.data.cameras.new("Camera"), (0, -15, 5))

    bpy.ops.object.armature_add(location=(0, 8, 0))
    rig = track("node", bpy.context.object, "Rig")
    things["skin/Rig"] = rig
    track("node", rig.data.bones[0], "Pole")
    flag = shape("Flag", add.primitive_plane_add, blue, (0, 0, 0), size=1)
    flag.parent = rig
    flag.vertex_groups.new(name="Pole").add(range(4), 1, "REPLACE")
    flag.modifiers.new("Rig", "ARMATURE").object = rig


def delete(*keys):
    for key in keys:
        bpy.data.batch_remove([things.pop(key)])


build()
export("first")

objects = bpy.context.scene.collection.objects
for o in sorted(objects, key=lambda o: o.name, reverse=True):
    objects.unlink(o)
    objects.link(o)
export("reordered")

rename(node_Crate="Box", mesh_Crate="Box", material_Wood="Oak", texture_Planks="Boards", animation_Bounce="Hop",
       node_Cart="Wagon", node_OtherWheel="LeftWheel", node_Rig="Armature", node_Spawn="Start")
bpy.context.scene.name = "Yard"
export("renamed")

edit("Floor", lambda bm: bmesh.ops.subdivide_edges(bm, edges=bm.edges, cuts=1, use_grid_fill=True))
node("Floor").location.z = -0.1
node("Camera").location.x = 2
export("edited")

rename(node_Barrel="Keg", mesh_Barrel="Keg", node_Spike="Thorn", mesh_Spike="Thorn", material_Steel="Brass", node_Lamp="Bulb")
edit("Barrel", extrude_top)
edit("Spike", lambda bm: bmesh.ops.scale(bm, vec=(0.5, 0.5, 2), verts=bm.verts))
things["material/Steel"].node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (0.8, 0.6, 0.2, 1)
node("Lamp").data.energy = 50
paint(things["texture/Planks"], 0.9)
export("renamed-and-edited")

swap("node", "Pillar", "Tent")
swap("mesh", "Pillar", "Tent")
swap("material", "Red", "Blue")
export("swapped")

delete("node/Rock", "mesh/Rock", "material/Moss")
shape("Anvil", bpy.ops.mesh.primitive_cube_add, material("Iron", (0.2, 0.2, 0.2), 1.0), (9, 0, 0), size=1.3)
place("SpareWheel", things["mesh/Wheel"], (0, 1, 0), node("Cart"))
export("added-and-deleted")

with open(os.path.join(HERE, "names.json"), "w") as out:
    json.dump(steps, out, indent=1)
    out.write("\n")
