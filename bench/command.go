//go:build linux

package main

import (
	"os"
	"os/exec"
	"syscall"

	"github.com/gibbon-engine/gibbon/bench/internal/timing"
)

// run times a command and returns its standard output. That goes through a file,
// so that reading it takes no time from the command's cores.
func (b *bench) run(cmd *exec.Cmd) (timing.Sample, []byte, error) {
	file, err := os.Create(b.temp("stdout"))
	if err != nil {
		return timing.Sample{}, nil, err
	}
	defer file.Close()
	cmd.Stdout = file
	s, err := timing.Command(cmd)
	if err != nil {
		return s, nil, err
	}
	out, err := os.ReadFile(file.Name())
	return s, out, err
}

// peer returns a command that runs in dir with a home folder of its own and no network.
func (b *bench) peer(dir, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + b.temp("home"), "LANG=C.UTF-8"}
	if b.isolated {
		cmd.SysProcAttr = withoutNetwork()
	}
	return cmd
}

// withoutNetwork starts a program in a network namespace that has no interface up.
func withoutNetwork() *syscall.SysProcAttr {
	same := func(id int) []syscall.SysProcIDMap {
		return []syscall.SysProcIDMap{{ContainerID: id, HostID: id, Size: 1}}
	}
	return &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET,
		UidMappings: same(os.Getuid()),
		GidMappings: same(os.Getgid()),
	}
}
