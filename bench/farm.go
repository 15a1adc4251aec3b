//go:build linux

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gibbon-engine/gibbon/bench/internal/table"
	"github.com/gibbon-engine/gibbon/bench/internal/timing"
	"github.com/gibbon-engine/gibbon/internal/testenv/servers"
)

// The estimate is for machines of so many cores, each with a link of so many bytes a second each way.
const farmCores, farmLink = 8, 10e9 / 8

// farmCost is the CPU time for one action: of a local cook, and of each part of a farm.
type farmCost struct {
	name                                   string
	local, driver, worker, temporal, cache time.Duration
	// bytes pass the cache's link in each direction.
	bytes float64
}

// speedUp is that of a long cook, in which the slowest part sets the pace, and names that part.
func (c farmCost) speedUp(workers int) string {
	pace, part := c.worker.Seconds()/float64(workers), "workers"
	for name, seconds := range map[string]float64{
		"the cook's own machine": c.driver.Seconds(), "Temporal": c.temporal.Seconds(), "the cache": c.cache.Seconds(), "the cache's link": c.bytes / farmLink * farmCores,
	} {
		if seconds > pace {
			pace, part = seconds, name
		}
	}
	return fmt.Sprintf("%.1f× (%s)", c.local.Seconds()/pace, part)
}

// cpuOf returns the CPU time that another process has used.
func cpuOf(pid int) time.Duration {
	var t unix.Timespec
	_ = unix.ClockGettime(int32(^pid<<3|2), &t) // As clock_getcpuclockid makes it. A process that has gone fails the cook.
	return time.Duration(t.Nano())
}

// startWorker returns once the worker waits for orders.
func (b *bench) startWorker(program string, flags []string) (*exec.Cmd, error) {
	worker := exec.Command(program, append([]string{"worker"}, flags...)...)
	worker.Env = []string{"HOME=" + b.temp("home"), "GIBBON_HOME=" + b.tool("home")}
	worker.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	log, err := worker.StderrPipe()
	if err == nil {
		err = worker.Start()
	}
	if err != nil {
		return nil, err
	}
	if line, _ := bufio.NewReader(log).ReadString('\n'); !strings.Contains(line, "waiting for orders") {
		return nil, errors.Join(errors.New(line), worker.Process.Kill(), worker.Wait())
	}
	go io.Copy(io.Discard, log) //nolint:errcheck // It ends with the worker.
	return worker, nil
}

// farmCost cooks a checkout on a farm of one worker, with a new cache each time.
func (b *bench) farmCost(c checkout, program, batch string, nginx, temporal *servers.Server) (farmCost, error) {
	cost := farmCost{name: c.name, bytes: float64(c.input+c.results) / float64(c.actions)}
	farmed := c
	farmed.program = program
	first := true
	best, err := timing.Best(b.runs, c.fresh(false, c.allCooked, with()), func() (timing.Sample, error) {
		flags := []string{"--temporal", temporal.Address, "--namespace", "default", "--remote-cache", unused("http://" + nginx.Address + "/open")}
		worker, err := b.startWorker(program, flags)
		if err != nil {
			return timing.Sample{}, err
		}
		pids, into := []int{worker.Process.Pid, temporal.Pid(), nginx.Pid()}, []*time.Duration{&cost.worker, &cost.temporal, &cost.cache}
		var before []time.Duration
		for _, pid := range pids {
			before = append(before, cpuOf(pid))
		}
		// The start scene is tiny, and stays with the cook.
		s, err := farmed.fresh(false, func(a teamCooked) bool { return a.Remote.Farmed == c.actions-1 }, with(append(flags, "--batch", batch)...))()
		for i, pid := range pids {
			if used := (cpuOf(pid) - before[i]) / time.Duration(c.actions); first || used < *into[i] {
				*into[i] = used
			}
		}
		first = false
		return s, errors.Join(err, worker.Process.Signal(os.Interrupt), worker.Wait())
	})
	if err == nil {
		cost.local, cost.driver = best[0].CPU/time.Duration(c.actions), best[1].CPU/time.Duration(c.actions)
	}
	return cost, err
}

func (b *bench) farm() error {
	program, err1 := b.build("cmd/gibbon-farm")
	nginx, err2 := servers.Nginx()
	defer nginx.Stop()
	temporal, err3 := servers.Temporal()
	defer temporal.Stop()
	six, err4 := b.sixTextures()
	many, err5 := b.repeated(six, 5, "30 textures of 1K and 2K")
	medium, err6 := b.mediumTextures()
	if err := errors.Join(err1, err2, err3, err4, err5, err6); err != nil {
		return err
	}
	table.Note("CPU time for each action, with one worker, nginx and Temporal's development server on this machine. "+
		"The speed-ups are estimates for a long cook on machines of %d cores with links of %g Gbit/s, and name what limits them.", farmCores, farmLink*8/1e9)
	table.Start("Work", "Local cook", "Farm: the cook", "Worker", "Temporal", "nginx", "Overhead", "Data", "10 workers, estimated", "100 workers, estimated")
	for _, r := range []struct {
		in                   input
		quality, batch, note string
	}{{many, "best", "1s", ""}, {many, "default", "1s", ""}, {medium, "best", "1s", ""}, {medium, "best", "1ns", ", not batched"}} {
		checkout, err := b.newCheckout(r.in, r.quality)
		if err != nil {
			return err
		}
		c, err := b.farmCost(checkout, program, r.batch, nginx, temporal)
		if err != nil {
			return err
		}
		table.Line(c.name+r.note, table.Time(c.local), table.Time(c.driver), table.Time(c.worker), table.Time(c.temporal), table.Time(c.cache),
			table.Time(c.driver+c.worker+c.temporal+c.cache-c.local), fmt.Sprintf("%.3g MB", c.bytes/1e6), c.speedUp(10), c.speedUp(100))
	}
	return nil
}
