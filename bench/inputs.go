//go:build linux

package main

import (
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/gltf"
	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// Textures of the corpus.
var (
	// tunedTextures are those that the encoders were tuned on. The first three are 2K PNGs.
	tunedTextures = []string{
		"textures/FlightHelmet_baseColor3.png",
		"textures/FlightHelmet_normal3.png",
		"textures/FlightHelmet_occlusionRoughnessMetallic3.png",
		"textures/dutch_ship_medium_hull_diff_1k.jpg",
	}
	// untunedTextures are images inside models, by their index, that played no part in tuning.
	untunedTextures = []string{
		"gltf/models/CatStatue/cat.glb#0",
		"gltf/models/CatStatue/cat.glb#1",
		"gltf/models/CatStatue/cat.glb#2",
		"gltf/models/ChessBoard/chess-board.glb#0",
		"gltf/models/ChessBoard/chess-board.glb#3",
	}
)

// input is a folder of sources.
type input struct {
	name, dir string
	count     int    // the least number of assets that it gives
	setting   string // for the import, as KEY=VALUE
}

func (in input) importArgs() []string {
	if in.setting == "" {
		return []string{"import"}
	}
	return []string{"import", "source", "--set", in.setting}
}

// gather copies textures of the corpus into one folder. They import as colour, so that
// all become BC7, where a normal map would otherwise become the far cheaper BC5.
func (b *bench) gather(name string, files []string) (input, error) {
	in := input{name: name, dir: b.temp("inputs", name), count: len(files), setting: "usage=color"}
	for _, file := range files {
		base, data, err := b.read(file)
		if err == nil {
			err = write(filepath.Join(in.dir, base), data)
		}
		if err != nil {
			return in, err
		}
	}
	return in, nil
}

func (b *bench) sixTextures() (input, error) {
	const chair = "gltf/models/MonoblocChair/textures/plastic_monobloc_chair_01_"
	return b.gather("Three 2K PNGs and three 1K JPEGs", append(slices.Clip(tunedTextures), chair+"diff_1k.jpg", chair+"arm_1k.jpg"))
}

// repeated returns copies of an input's images, each with other bytes after its
// end, so that none is cooked for another.
func (b *bench) repeated(in input, times int, name string) (input, error) {
	out := input{name: name, dir: b.temp("inputs", name), count: in.count * times, setting: in.setting}
	files, err := os.ReadDir(in.dir)
	for i := 0; i < times*len(files) && err == nil; i++ {
		var data []byte
		if data, err = os.ReadFile(filepath.Join(in.dir, files[i/times].Name())); err == nil {
			err = write(filepath.Join(out.dir, fmt.Sprint(i, files[i/times].Name())), fmt.Append(data, i))
		}
	}
	return out, err
}

func (b *bench) smallTextures() (in input, err error) {
	in = input{name: "2,000 PNGs of 64×64", count: 2000}
	in.dir, err = b.kept("small-sources", func(dir string) error {
		for i := range in.count {
			data := fixture.Encode(fixture.Image(i, 64, 64), png.DefaultCompression)
			if err := write(filepath.Join(dir, fmt.Sprintf("t%04d.png", i)), data); err != nil {
				return err
			}
		}
		return nil
	})
	return in, err
}

// resourcesPerModel counts a generated model's scene, four meshes, four materials and texture.
const resourcesPerModel = 10

// models returns a folder of small models, a hundred to a subfolder. No two share any content.
func (b *bench) models(count int) (string, error) {
	return b.kept(fmt.Sprintf("models-%d-sources", count), func(dir string) error {
		for i := range count {
			objects := make([]fixture.Object, 4)
			for j := range objects {
				objects[j] = fixture.Object{Name: fmt.Sprint("part", j), Shape: 4*i + j, At: j}
			}
			objects[0].Image = "data:image/png;base64," + base64.StdEncoding.EncodeToString(fixture.PNG(i))
			if err := write(filepath.Join(dir, fmt.Sprintf("set%03d/model%05d.gltf", i/100, i)), fixture.GLTF(objects...)); err != nil {
				return err
			}
		}
		return nil
	})
}

// read returns an image file of the corpus, or for "MODEL.glb#N" one inside a model, and a file name for it.
func (b *bench) read(texture string) (name string, data []byte, err error) {
	file, number, inside := strings.Cut(texture, "#")
	if data, err = os.ReadFile(filepath.Join(b.corpus, file)); err != nil || !inside {
		return path.Base(file), data, err
	}
	index, err1 := strconv.Atoi(number)
	doc, chunk, err2 := gltf.Parse(data)
	if err := errors.Join(err1, err2); err != nil {
		return "", nil, err
	}
	reader, err := gltf.NewReader(doc, chunk, func(string) ([]byte, error) { return nil, os.ErrNotExist })
	if err != nil {
		return "", nil, err
	}
	data, err = reader.View(doc.Images[index].BufferView)
	return stem(texture) + "." + path.Base(doc.Images[index].MimeType), data, err
}

// stem is a texture's name, without folder or extension.
func stem(texture string) string {
	file, number, _ := strings.Cut(texture, "#")
	return strings.TrimSuffix(path.Base(file), path.Ext(file)) + number
}

// decode returns the first image in a file's content.
func decode(data []byte) (*pixel.Image, error) {
	picture, err := imagefile.Decode(data)
	if err != nil {
		return nil, err
	}
	return picture.Images[0], nil
}

// decodeAll decodes textures of the corpus.
func (b *bench) decodeAll(textures []string) ([]*pixel.Image, error) {
	images := make([]*pixel.Image, len(textures))
	for i, texture := range textures {
		_, data, err := b.read(texture)
		if err == nil {
			images[i], err = decode(data)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", texture, err)
		}
	}
	return images, nil
}

// nrgba shares the memory of an 8-bit image.
func nrgba(m *pixel.Image) *image.NRGBA {
	return &image.NRGBA{Pix: m.U8, Stride: 4 * m.Width, Rect: image.Rect(0, 0, m.Width, m.Height)}
}

func megapixels(images ...*pixel.Image) (sum float64) {
	for _, m := range images {
		sum += float64(m.Width*m.Height) / 1e6
	}
	return sum
}
