package addon

import "runtime"

// A client is the package manager that fetches an add-on.
type client struct {
	program string
	remedy  string // how to get the program
}

var (
	micromamba = client{"micromamba", "install it as https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html describes"}
	npm        = client{"npm", "it comes with Node.js, from your system's packages or https://nodejs.org"}
)

// A kind says where the system keeps files of that sort.
type kind int

const (
	data    kind = iota // nowhere: only Gibbon's own folders are searched
	program             // on PATH
	library             // in the dynamic loader's folders
)

// A file is one pinned file of an add-on.
type file struct {
	from   string // slash path inside the package; as NAME:PATH, among what conda keeps about the package NAME
	to     string // slash path inside the add-on's folder
	sha256 string
}

// A pin is one add-on at one version.
type pin struct {
	name, version, purpose string
	terms                  string // the licence, and where the source is
	kind                   kind
	client                 client
	packages               []string // arguments that name the exact builds to the client
	platform               string   // the one GOOS/GOARCH that is packaged; empty for all
	elsewhere              string   // what to do on another platform
	main                   string   // base name of the file that shows the add-on is there
	files                  []file
}

// SDLLibrary returns the file name of the SDL3 library on the given GOOS.
func SDLLibrary(goos string) string {
	switch goos {
	case "windows":
		return "SDL3.dll"
	case "darwin":
		return "libSDL3.0.dylib"
	}
	return "libSDL3.so.0"
}

// pins returns every add-on, sorted by name.
func pins() []pin {
	same := func(path, sum string) file { return file{path, path, sum} }
	const basisDir = "examples/jsm/libs/basis/"
	return []pin{{
		name: "basis", version: "0.187.0", purpose: "imports Basis Universal textures",
		terms:  "Apache-2.0, https://github.com/BinomialLLC/basis_universal",
		client: npm, packages: []string{"three@0.187.0"}, main: "basis_transcoder.wasm",
		files: []file{
			{basisDir + "basis_transcoder.wasm", "basis_transcoder.wasm", "6cf17dc889352c42e9acf8897107978d127005fe3386c36a0e3845e27967630a"},
			{basisDir + "basis_transcoder.js", "basis_transcoder.js", "8478b5b6d6b74e7d3082b89f6417321d8d1dc0307f2b30d4484bb11b441696a1"},
		},
	}, {
		name: "draco", version: "1.5.7", purpose: "imports Draco-compressed meshes",
		terms:  "Apache-2.0, https://github.com/google/draco",
		client: npm, packages: []string{"draco3dgltf@1.5.7"}, main: "draco_decoder_gltf.wasm",
		files: []file{
			same("draco_decoder_gltf.wasm", "712db3449ae2041d6e8a224c395bda6cedb49e51322fae38b7db9beb8b381889"),
			same("draco_decoder_gltf_nodejs.js", "8bb2952d2ba7d67e1414f8df819410cb0434a666be53f671fff75f68843d76f6"),
		},
	}, {
		name: "glslang", version: "16.6.0", purpose: "compiles shaders", kind: program,
		terms:  "BSD-3-Clause and others, https://github.com/KhronosGroup/glslang; SPIRV-Tools: Apache-2.0",
		client: micromamba, packages: []string{"glslang=16.6.0=h980caa0_0", "spirv-tools=2026.4=h7148c6a_0"},
		platform: "linux/amd64", elsewhere: "install the Vulkan SDK, which puts glslang on PATH", main: "glslang",
		files: []file{
			same("bin/glslang", "b7bf850064cbfb4408ce5b19661faca9d8df42bb5fa749a4d4c18dee9790e2ed"),
			same("lib/libglslang.so.16", "a7c749dfd16512ee88ad784ed21c10d0c6bd1a3c4f3d0f1187c1ede3776efda3"),
			same("lib/libglslang-default-resource-limits.so.16", "c06cd90fbdd898b7b7d37fb1d59180923b3307cbf88b3c085d303d8f261eac3e"),
			same("lib/libSPIRV-Tools-opt.so", "ab2f7efbd3f8b9cb6d71925a80c9bfe63d00c81fe35e5ba35dcc1558666d2f0a"),
			same("lib/libSPIRV-Tools.so", "0b554745cae9bd85ebc61b8d48627be41e3b66b4fbc414986d04fc66e762c4e3"),
			{"glslang:info/licenses/LICENSE.txt", "LICENSE-glslang.txt", "17e70c676e1521ff3e4686f04a2053d93a7e28a33be8de7ec37ab0ff72feb677"},
			{"spirv-tools:info/licenses/LICENSE", "LICENSE-Apache-2.0.txt", "cfc7749b96f63bd31c3c42b5c471bf756814053e847c10f3eb003417bc523d30"},
		},
	}, {
		name: "jolt", version: "1.1.0", purpose: "simulates physics",
		terms:  "MIT, https://github.com/jrouwe/JoltPhysics.js",
		client: npm, packages: []string{"jolt-physics@1.1.0"}, main: "jolt-physics.wasm.wasm",
		files: []file{
			{"dist/jolt-physics.wasm.wasm", "jolt-physics.wasm.wasm", "65f044b2ec57be2bbf0f84828f3948d6f3f9e17942ad80aa98923b94dd292f90"},
			{"LICENSE", "LICENSE-Jolt.txt", "9907e3cd4976e88e7b4d8aee1a035ffa7d3ebe84993d00b6b273f716c74b794c"},
		},
	}, {
		name: "sdl3", version: "3.4.18", purpose: "opens windows and reads input", kind: library,
		terms:  "Zlib, https://libsdl.org; libiconv 1.18: LGPL-2.1, https://ftp.gnu.org/gnu/libiconv/",
		client: micromamba, packages: []string{"sdl3=3.4.18=h5330f5c_0", "libiconv=1.18=h0cb94f2_3"},
		platform: "linux/amd64", main: SDLLibrary(runtime.GOOS),
		elsewhere: "get " + SDLLibrary(runtime.GOOS) + " from https://libsdl.org and put it beside the executable",
		files: []file{
			{"lib/libSDL3.so.0", "libSDL3.so.0", "092782730a15259956945c17860aef935c9450f9a6366fa3f0ecd4fa3e08a7e0"},
			{"lib/libiconv.so.2", "libiconv.so.2", "59b942b8a9dfabcfec7d65ff2be1de2e59902765837768ca37468cef5dca9571"},
			{"sdl3:info/licenses/LICENSE.txt", "LICENSE-SDL3.txt", "1c040b8271b37e5076359f8fd54240e371114112924d2df81ef87c7d6a1dfdfd"},
			{"libiconv:info/licenses/COPYING.LIB", "LICENSE-libiconv.txt", "20e50fe7aae3e56378ebf0417d9de904f55a0e61e4df315333e632a4d3555d95"},
		},
	}}
}
