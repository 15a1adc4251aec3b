# Loads and instances one scene, prints how many meshes it shows, and quits.
extends SceneTree

func count(node):
	var meshes = 1 if node is MeshInstance and node.mesh != null else 0
	for child in node.get_children():
		meshes += count(child)
	return meshes

func _init():
	var scene = load("res://main.tscn").instance()
	root.add_child(scene)
	print("meshes: ", count(scene))
	quit()
