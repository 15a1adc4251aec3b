package resource

// The stock node types. A node without a type is a plain [Node].
const (
	NodeMesh   = "mesh"
	NodeCamera = "camera"
	NodeLight  = "light"
)

// MeshNode draws a mesh.
type MeshNode struct {
	Mesh Ref `gibbon:",asset=mesh"`
	// Materials replaces some of the mesh's materials. It names them and not
	// their positions, which the next export may change.
	Materials []Swap
	Skin      Ref `gibbon:",asset=skin"`
	// Weights replaces the mesh's morph weights.
	Weights []float32
	// Instances, where given, draws the mesh once for each entry and not at the
	// node itself. An entry is a translation, a rotation and a scale, in the node's space.
	Instances [][10]float32
	// Shadow has it cast shadows.
	Shadow bool `gibbon:",default=true"`
	// Values is for the game to hand to the project's shaders.
	Values [4]float32
}

// Swap draws with To what would have From. Without From, it stands for all
// that no other swap names.
type Swap struct {
	From Ref `gibbon:",asset=material"`
	To   Ref `gibbon:",asset=material"`
}

// Material returns what the node draws in place of a material of its mesh.
func (n *MeshNode) Material(own Ref) Ref {
	rest := own
	for _, swap := range n.Materials {
		if swap.From.IsZero() {
			rest = swap.To
		} else if swap.From.GUID == own.GUID {
			return swap.To
		}
	}
	return rest
}

// CameraNode looks along its -Z axis. A Far of zero is infinite, and an Aspect
// of zero is the viewport's.
type CameraNode struct {
	Projection string `gibbon:",default=perspective,oneof=perspective orthographic"`
	// FOV is the vertical field of view in radians.
	FOV    float32 `gibbon:",default=0.8,angle"`
	Aspect float32
	// HalfSize is half the width and height of an orthographic view.
	HalfSize [2]float32 `gibbon:",default=1 1"`
	Near     float32    `gibbon:",default=0.05"`
	Far      float32
	// Exposure brightens the light by so many stops, and ToneMap fits it to the display.
	Exposure float32 `gibbon:",range=-20 20"`
	ToneMap  string  `gibbon:",default=agx,oneof=agx neutral linear"`
	// Effects are the project's post effects, applied in this order.
	Effects []ShaderUse `gibbon:",oneof=effect"`
	// EvenHidden lets it be used while its node is hidden, as in glTF.
	EvenHidden bool
}

// LightNode is a light of KHR_lights_punctual, in its units, shining along -Z.
// A Range of zero is infinite.
type LightNode struct {
	Light     string     `gibbon:",default=point,oneof=directional point spot"`
	Color     [3]float32 `gibbon:",default=1 1 1,color"`
	Intensity float32    `gibbon:",default=1"`
	Range     float32
	// Shadow has it cast shadows.
	Shadow    bool    `gibbon:",default=true"`
	InnerCone float32 `gibbon:",angle,group=Spot"`
	OuterCone float32 `gibbon:",default=0.7853982,angle"`
}
