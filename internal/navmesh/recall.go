package navmesh

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"github.com/gibbon-engine/gibbon/internal/wire"
)

// recall gives a tile its triangles through [Options.Recall].
func (b *baker) recall(ctx context.Context, t *tile, o Options) error {
	name, err := b.name(ctx, t)
	if err != nil {
		return err
	}
	data, err := o.Recall(name, func() ([]byte, error) {
		err := b.bake(ctx, t)
		return encode(t.triangles), err
	})
	t.triangles = decode(data)
	return err
}

// name hashes all that baking a tile reads. It leaves out how the level numbers its
// points, faces and solids, which an edit anywhere changes.
func (l *level) name(ctx context.Context, t *tile) (name [sha256.Size]byte, err error) {
	hash, w := sha256.New(), wire.Writer(fmt.Appendln(nil, l.measures, t.x, t.z))
	for n, i := range t.faces {
		if n%256 == 0 {
			if ctx.Err() != nil {
				return name, ctx.Err()
			}
			hash.Write(w)
			w = w[:0]
		}
		f := &l.faces[i]
		for _, corner := range f.corners {
			w = l.points[corner].appendTo(w)
		}
		w.Bool(f.walkable)
		w.Bool(f.solid != 0)
		w.Bool(l.endsSolid(t, n))
	}
	hash.Write(w)
	return [sha256.Size]byte(hash.Sum(nil)), nil
}

func (p point) appendTo(data []byte) []byte {
	le := binary.LittleEndian
	return le.AppendUint32(le.AppendUint32(le.AppendUint32(data, uint32(p.x)), uint32(p.y)), uint32(p.z))
}

// cornerSize is the bytes of a point and a kind.
const cornerSize = 13

func encode(triangles []triangle) []byte {
	data := make([]byte, 0, 3*cornerSize*len(triangles))
	for _, t := range triangles {
		for i, p := range t.corners {
			data = append(p.appendTo(data), byte(t.kinds[i]))
		}
	}
	return data
}

func decode(data []byte) []triangle {
	triangles, le := make([]triangle, len(data)/(3*cornerSize)), binary.LittleEndian
	for n := range 3 * len(triangles) {
		t, c := &triangles[n/3], data[n*cornerSize:]
		t.corners[n%3], t.kinds[n%3] = point{int32(le.Uint32(c)), int32(le.Uint32(c[4:])), int32(le.Uint32(c[8:]))}, kind(c[12])
	}
	return triangles
}
