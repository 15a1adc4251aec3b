//go:build linux

package main

import (
	"fmt"
	"math"
	"os"

	"github.com/gibbon-engine/gibbon/bench/internal/table"
	"github.com/gibbon-engine/gibbon/bench/internal/timing"
	"github.com/gibbon-engine/gibbon/internal/bc"
	"github.com/gibbon-engine/gibbon/internal/pixel"
)

// qualities are the names of bc.Fast, bc.Default and bc.Best on the command line.
var qualities = [...]string{bc.Fast: "fast", bc.Default: "default", bc.Best: "best"}

// score is how an encoder did on a set of textures.
type score struct {
	name string
	rate float64   // Mpix/s, or zero if it was not timed
	psnr []float64 // for each texture, or nil if it is not known
}

// scores holds every encoder's score on one set.
type scores struct {
	kernel, cooked  [len(qualities)]score
	veryfast, basic score
}

func (b *bench) bc7() error {
	tuned, err := b.scoreBC7(tunedTextures)
	if err != nil {
		return err
	}
	b.yard = tuned.veryfast.rate
	table.Note("Mpix/s of CPU time on one thread, and RGB PSNR in dB at mip 0. bc7f is in no registry: its PSNR is the published "+
		"figure, and its rate is bc7e veryfast's in this run times %d (fastest) or %d (default).", bc7fFastestFactor, bc7fDefaultFactor)
	tuned.print(tunedTextures, bc7fFastestPSNR, bc7fDefaultPSNR)

	others, err := b.scoreBC7(untunedTextures)
	if err != nil {
		return err
	}
	table.Note("The same on models' textures, which the encoders were not tuned on. bc7f's PSNR is not known for them.")
	others.print(untunedTextures, nil, nil)
	return nil
}

func (b *bench) scoreBC7(files []string) (s scores, err error) {
	images, err := b.decodeAll(files)
	if err != nil {
		return s, err
	}
	s.veryfast = score{name: "bc7e veryfast (`-U -u1`)", psnr: make([]float64, len(images))}
	s.basic = score{name: "bc7e basic (`-U -u3`)", psnr: make([]float64, len(images))}
	var trials []timing.Trial
	for q, name := range qualities {
		encode, blocks := encodeAll(images, func(dst []byte, m *pixel.Image) { bc.EncodeBC7(dst, m.U8, m.Width, m.Height, bc.Quality(q)) })
		s.kernel[q] = score{name: "Gibbon " + name, psnr: make([]float64, len(images))}
		trials = append(trials, b.on(1, func() (timing.Sample, error) {
			took, err := encode()
			for i, m := range images {
				s.kernel[q].psnr[i] = psnr(m, decodeBC7(blocks[i], m))
			}
			return took, err
		}))
	}
	best, err := timing.Best(b.runs, append(trials, b.on(1, b.bc7e(veryfast, images, s.veryfast.psnr)), b.on(1, b.bc7e(basic, images, s.basic.psnr)))...)
	if err != nil {
		return s, err
	}
	for i, timed := range []*score{&s.kernel[bc.Fast], &s.kernel[bc.Default], &s.kernel[bc.Best], &s.veryfast, &s.basic} {
		timed.rate = rate(best[i], images...)
	}
	s.cooked, err = b.scoreCooked(files, images)
	return s, err
}

// scoreCooked scores what a user gets: the textures cooked at each quality, and extracted from the bundle.
func (b *bench) scoreCooked(files []string, images []*pixel.Image) (cooked [len(qualities)]score, err error) {
	in, err := b.gather(stem(files[0]), files)
	if err != nil {
		return cooked, err
	}
	p, err := b.newProject(b.temp("project"), in.dir)
	if err != nil {
		return cooked, err
	}
	if _, _, err := p.run(in.importArgs()...); err != nil {
		return cooked, err
	}
	for q, name := range qualities {
		cooked[q].name = "`cook --quality " + name + "`, `extract`"
		if _, err := p.cook(in.count, "--all", "--quality", name); err != nil {
			return cooked, err
		}
		for i, file := range files {
			if _, _, err := p.run("extract", "content/"+stem(file)+".texture.gres", "--from", "build", "-o", b.temp("cooked.png")); err != nil {
				return cooked, err
			}
			data, err := os.ReadFile(b.temp("cooked.png"))
			if err != nil {
				return cooked, err
			}
			m, err := decode(data)
			if err != nil {
				return cooked, err
			}
			if len(m.U8) != len(images[i].U8) {
				return cooked, fmt.Errorf("%s came out of the bundle at another size or depth", file)
			}
			cooked[q].psnr = append(cooked[q].psnr, psnr(images[i], m.U8))
		}
	}
	return cooked, nil
}

// print shows the scores, and then judges the cooked PSNR and the encoders' rates.
func (s *scores) print(files []string, fastestPSNR, defaultPSNR []float64) {
	fastest := score{"bc7f fastest (derived)", bc7fFastestFactor * s.veryfast.rate, fastestPSNR}
	usual := score{"bc7f default (derived)", bc7fDefaultFactor * s.veryfast.rate, defaultPSNR}
	heads := []string{"Encoder", "Mpix/s"}
	for _, file := range files {
		heads = append(heads, stem(file))
	}
	table.Start(append(heads, "Mean")...)
	for q, peer := range []score{fastest, usual, s.basic} {
		for _, line := range []score{s.kernel[q], s.cooked[q], peer} {
			line.print(len(files))
		}
	}
	s.veryfast.print(len(files))

	table.Start("Quality", "Against", "Speed", "Target", "Met", "Mean PSNR", "Worst texture", "Target", "Met")
	for _, t := range []struct {
		quality            bc.Quality
		peer               score
		speed, mean, worst float64
		wanted             string
	}{
		{bc.Fast, fastest, 2, 0, 0, "no texture under it"},
		{bc.Fast, fastest, 3, 0, 0, "no texture under it"},
		{bc.Default, usual, 2, 0, -0.3, "mean ≥ 0, worst ≥ -0.3"},
		{bc.Best, s.basic, 2, -0.2, math.Inf(-1), "mean ≥ -0.2"},
	} {
		speed := s.kernel[t.quality].rate / t.peer.rate
		fidelity := make([]string, 4)
		if ours := s.cooked[t.quality].psnr; t.peer.psnr != nil {
			gain, worst := mean(ours)-mean(t.peer.psnr), math.Inf(1)
			for i := range ours {
				worst = min(worst, ours[i]-t.peer.psnr[i])
			}
			fidelity = []string{fmt.Sprintf("%+.2f dB", gain), fmt.Sprintf("%+.2f dB", worst), t.wanted, table.Met(gain >= t.mean && worst >= t.worst)}
		}
		table.Line(append([]string{qualities[t.quality], t.peer.name, table.Ratio(speed), fmt.Sprintf("≥ %g×", t.speed), table.Met(speed >= t.speed)}, fidelity...)...)
	}
}

func (s score) print(textures int) {
	cells := make([]string, textures+3)
	cells[0] = s.name
	if s.rate > 0 {
		cells[1] = fmt.Sprintf("%.1f", s.rate)
	}
	if s.psnr != nil {
		for i, db := range append(s.psnr[:textures:textures], mean(s.psnr)) {
			cells[2+i] = fmt.Sprintf("%.2f", db)
		}
	}
	table.Line(cells...)
}

func mean(values []float64) (m float64) {
	for _, v := range values {
		m += v / float64(len(values))
	}
	return m
}

// decodeBC7 returns the texels of blocks that were made from source.
func decodeBC7(blocks []byte, source *pixel.Image) []byte {
	rgba := make([]byte, len(source.U8))
	bc.DecodeBC7(rgba, blocks, source.Width, source.Height)
	return rgba
}

// psnr compares red, green and blue.
func psnr(source *pixel.Image, rgba []byte) float64 {
	squares := 0
	for i, v := range source.U8 {
		if d := int(v) - int(rgba[i]); i%4 != 3 {
			squares += d * d
		}
	}
	return 10 * math.Log10(255*255*3*float64(source.Width*source.Height)/float64(squares))
}
