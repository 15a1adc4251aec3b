//go:build linux

package main

import (
	"errors"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"time"

	"github.com/gibbon-engine/gibbon/bench/internal/table"
	"github.com/gibbon-engine/gibbon/bench/internal/timing"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv/servers"
	"github.com/gibbon-engine/gibbon/resource"
)

// checkout is an imported project, and what a plain cook of it gives.
type checkout struct {
	project
	name, quality  string
	actions        int
	bundle         resource.Hash
	input, results int64 // bytes
}

func (b *bench) newCheckout(in input, quality string) (c checkout, err error) {
	c = checkout{name: in.name + ", " + quality, quality: quality}
	if c.project, err = b.newProject(b.temp("checkouts", c.name), in.dir); err != nil {
		return c, err
	}
	c.wrapper = []string{"env", "AWS_ACCESS_KEY_ID=" + servers.KeyID, "AWS_SECRET_ACCESS_KEY=" + servers.SecretKey, "AWS_SESSION_TOKEN=", "GIBBON_REMOTE_CACHE=off"}
	if _, _, err := c.run(in.importArgs()...); err != nil {
		return c, err
	}
	_, answer, err := ask[cooked](c.project, "cook", "--all", "--quality", quality)
	if err != nil {
		return c, err
	}
	data, err := os.ReadFile(c.path("build", "game.gpkg"))
	c.actions, c.bundle, c.results = answer.Cooked, resource.HashOf(data), answer.Bytes
	sources, _ := os.ReadDir(in.dir) // They have just been imported.
	for _, source := range sources {
		if info, err := source.Info(); err == nil {
			c.input += info.Size()
		}
	}
	return c, err
}

// teamCooked is the answer of a cook with a team cache.
type teamCooked struct {
	Cooked      int
	Remote      struct{ Downloaded, Uploaded, Farmed int }
	Diagnostics []struct{ Code, Cause string }
}

// fresh times a cook with no index and no build, and with an empty local cache
// unless keep is set. The bundle must be a plain cook's, and the answer what is expected.
func (c checkout) fresh(keep bool, expected func(teamCooked) bool, flags func() []string) timing.Trial {
	return func() (timing.Sample, error) {
		err := errors.Join(os.RemoveAll(c.path(".gibbon")), os.RemoveAll(c.path("build")))
		if !keep {
			err = errors.Join(err, os.RemoveAll(filepath.Join(c.dir, "cache")))
		}
		if err = errors.Join(err, settle(c.dir)); err != nil {
			return timing.Sample{}, err
		}
		s, answer, err := ask[teamCooked](c.project, append([]string{"cook", "--all", "--frozen", "--quality", c.quality}, flags()...)...)
		if err != nil {
			return s, err
		}
		data, err := os.ReadFile(c.path("build", "game.gpkg"))
		if err == nil && (resource.HashOf(data) != c.bundle || !expected(answer) || len(answer.Diagnostics) > 0) {
			err = fmt.Errorf("%s: another bundle, or an unexpected answer: %+v", c.name, answer)
		}
		return s, err
	}
}

func with(flags ...string) func() []string { return func() []string { return flags } }

func noneCooked(a teamCooked) bool { return a.Cooked == 0 }

func (c checkout) allCooked(a teamCooked) bool { return a.Cooked == c.actions }

// writing times a cold cook that fills an empty cache, whose address it leaves in url.
func (c checkout) writing(base string, url *string) timing.Trial {
	return c.fresh(false, func(a teamCooked) bool { return a.Remote.Uploaded == c.actions }, func() []string {
		*url = unused(base)
		return []string{"--remote-cache", *url, "--remote-cache-write", "--remote-cache-wait", "1m"}
	})
}

// unused returns the address of an empty cache.
func unused(base string) string { return fmt.Sprint(base, "/", time.Now().UnixNano()) }

// mediumTextures are just too large to count as tiny at the best quality.
func (b *bench) mediumTextures() (in input, err error) {
	in = input{name: "500 PNGs of 160×160", count: 500}
	in.dir, err = b.kept("medium-sources", func(dir string) (err error) {
		for i := 0; i < in.count && err == nil; i++ {
			err = write(filepath.Join(dir, fmt.Sprintf("t%04d.png", i)), fixture.Encode(fixture.Image(i, 160, 160), png.DefaultCompression))
		}
		return err
	})
	return in, err
}

func (b *bench) team() error {
	nginx, err1 := servers.Nginx()
	defer nginx.Stop()
	seaweed, err2 := servers.Seaweed()
	defer seaweed.Stop()
	six, err3 := b.sixTextures()
	many, err4 := b.repeated(six, 5, "30 textures of 1K and 2K")
	medium, err5 := b.mediumTextures()
	small, err6 := b.smallTextures()
	models, err7 := b.models(300)
	if err := errors.Join(err1, err2, err3, err4, err5, err6, err7); err != nil {
		return err
	}
	web, bucket := "http://"+nginx.Address+"/open", "s3+http://"+seaweed.Address+"/"+servers.Bucket
	table.Note("Each cook is of a fresh checkout of imported resources, with an empty local cache. The servers run on the same cores: wall times include them, and CPU times do not.")
	table.StartRaces()
	for _, r := range []struct {
		in                    input
		quality, server, base string
		target                float64
	}{
		{many, "best", "nginx", web, 10}, {many, "best", "SeaweedFS", bucket, 10}, {many, "default", "nginx", web, 0},
		{b.modelInput(texturedModels[0]), "best", "nginx", web, 10},
	} {
		var url string
		c, err := b.newCheckout(r.in, r.quality)
		if err == nil {
			_, err = c.writing(r.base, &url)()
		}
		if err == nil {
			err = b.race(table.Race{Work: c.name + ", from " + r.server, Peer: "a cold cook", Target: r.target},
				c.fresh(false, noneCooked, with("--remote-cache", url)), c.fresh(false, c.allCooked, with()))
		}
		if err != nil {
			return err
		}
	}
	table.Note("For each action, CPU and wall, against nginx. Tiny actions travel in packs or not at all.")
	table.Start("Work", "Actions", "No team cache", "Empty team cache", "Empty, and writing", "Warm team cache", "Warm local cache")
	for _, r := range []struct {
		in      input
		quality string
	}{{medium, "best"}, {small, "default"}, {input{name: "300 small models", dir: models}, "default"}} {
		c, err := b.newCheckout(r.in, r.quality)
		if err != nil {
			return err
		}
		var url string
		best, err := timing.Best(b.runs, c.fresh(false, c.allCooked, with()), c.fresh(false, c.allCooked, with("--remote-cache", unused(web))), c.writing(web, &url),
			c.fresh(false, func(a teamCooked) bool { return a.Cooked+a.Remote.Downloaded == c.actions }, func() []string { return []string{"--remote-cache", url} }),
			c.fresh(true, noneCooked, with()))
		if err != nil {
			return err
		}
		cells := []string{c.name, fmt.Sprint(c.actions)}
		for _, s := range best {
			s = s.Times(1 / float64(c.actions))
			cells = append(cells, table.Time(s.CPU)+", "+table.Time(s.Wall))
		}
		table.Line(cells...)
	}
	return nil
}
