//go:build linux

// Package servers starts the real servers that the tests and benchmarks of the
// team cache and the farm run against, from where `make tools` installs them.
//
// Each binds to loopback only, on ports that were free, reports to no one, sees
// none of the caller's environment, and dies with the process that started it.
package servers

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/gibbon-engine/gibbon/internal/testenv"
)

// The servers' paths under .tools.
const (
	NginxProgram    = "debian/usr/sbin/nginx"
	SeaweedProgram  = "servers/bin/weed"
	TemporalProgram = "servers/bin/temporal"
)

// The credentials that the servers want.
const (
	User      = "ci"
	Password  = "nginx-test-password"
	Token     = "nginx-test-token"
	KeyID     = "seaweed-test-id"
	SecretKey = "seaweed-test-secret"
)

// Bucket is the one that [Seaweed] has.
const Bucket = "cache"

// Server is a process with a folder of its own.
type Server struct {
	// Address is its host and port.
	Address string
	Dir     string
	cmd     *exec.Cmd
	exited  chan struct{}
}

// Pid returns the process's id.
func (s *Server) Pid() int { return s.cmd.Process.Pid }

// Stop kills the server and removes its folder.
func (s *Server) Stop() {
	if s == nil {
		return
	}
	_ = s.cmd.Process.Kill() // It may have ended.
	<-s.exited
	_ = os.RemoveAll(s.Dir) // It is a temporary one.
}

// prepare makes a server's folder and finds it ports, of which the first is its address.
func prepare(count int) (s *Server, ports []int, err error) {
	for range count {
		l, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, nil, err
		}
		defer l.Close()
		ports = append(ports, l.Addr().(*net.TCPAddr).Port)
	}
	s = &Server{Address: fmt.Sprint("127.0.0.1:", ports[0]), exited: make(chan struct{})}
	s.Dir, err = os.MkdirTemp("", "gibbon-server")
	return s, ports, err
}

func tool(program string) string { return filepath.Join(testenv.Root(), ".tools", program) }

func (s *Server) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(tool(program), args...)
	cmd.Dir, cmd.Env = s.Dir, []string{"HOME=" + s.Dir, "TMPDIR=" + s.Dir, "TEMPORAL_VERSION_CHECK_DISABLED=1"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

// start runs the program, with a file of settings, and waits until ready succeeds.
func (s *Server) start(program, args, settings string, ready func() error) (*Server, error) {
	log, err := os.Create(filepath.Join(s.Dir, "log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	s.cmd = s.command(program, strings.Fields(args)...)
	s.cmd.Stdout, s.cmd.Stderr = log, log
	if err := os.WriteFile(filepath.Join(s.Dir, "settings"), []byte(settings), 0o600); err != nil {
		return nil, err
	}
	if err := s.cmd.Start(); err != nil {
		return nil, errors.Join(err, os.RemoveAll(s.Dir))
	}
	go func() {
		_ = s.cmd.Wait() // It is killed.
		close(s.exited)
	}()
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	for err = ready(); err != nil; err = ready() {
		select {
		case <-time.After(100 * time.Millisecond):
			continue
		case <-s.exited:
		case <-ctx.Done():
		}
		text, _ := os.ReadFile(log.Name()) // It only adds to the error.
		s.Stop()
		return nil, fmt.Errorf("%s did not start: %w\n%s", program, err, text[max(0, len(text)-3000):])
	}
	return s, nil
}

func (s *Server) listens() error {
	conn, err := net.Dial("tcp", s.Address)
	if err != nil {
		return err
	}
	return conn.Close()
}

// Nginx starts nginx with WebDAV, serving Dir/data and logging each request to
// Dir/requests as its method, path and status. Anyone may read and write below
// /open/, only User below /basic/, only the bearer of Token below /token/, and
// below /shared/ anyone may read and only User write. /slow/ is /open/ at 1 KB/s.
func Nginx() (*Server, error) {
	s, _, err := prepare(1)
	if err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(s.Dir, "users"), []byte(User+":{PLAIN}"+Password+"\n"), 0o600); err != nil {
		return nil, err
	}
	return s.start(NginxProgram, "-p . -c settings -e stderr", `daemon off; master_process off; pid pid;
events {}
http {
	log_format requests '$request_method $uri $status';
	access_log requests requests;
	client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
	server {
		listen `+s.Address+`;
		root data;
		sendfile on;
		log_not_found off;
		client_max_body_size 0;
		dav_methods PUT;
		create_full_put_path on;
		auth_basic_user_file users;
		location /basic/ { auth_basic cache; }
		location /shared/ { limit_except GET { auth_basic cache; } }
		location /token/ { if ($http_authorization != "Bearer `+Token+`") { return 401; } }
		location /slow/ { alias data/open/; limit_rate 1k; }
	}
}`, s.listens)
}

// Seaweed starts SeaweedFS, whose S3 gateway takes only KeyID, and returns once it stores large objects.
func Seaweed() (*Server, error) {
	s, p, err := prepare(8)
	if err != nil {
		return nil, err
	}
	args := fmt.Sprintf(`server -dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -master.peers=none -master.volumeSizeLimitMB=256
		-volume.preStopSeconds=0 -volume.max=16 -s3 -s3.ip.bind=127.0.0.1 -s3.port.iceberg=0 -s3.config=settings
		-s3.localSocket=s3.sock -filer.localSocket=filer.sock -s3.port=%d -s3.port.grpc=%d -master.port=%d -master.port.grpc=%d
		-volume.port=%d -volume.port.grpc=%d -filer.port=%d -filer.port.grpc=%d`, p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7])
	settings := fmt.Sprintf(`{"identities": [{"name": "ci", "credentials": [{"accessKey": %q, "secretKey": %q}], "actions": ["Read", "Write", "List"]}]}`, KeyID, SecretKey)
	client := http.Client{Timeout: 30 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	return s.start(SeaweedProgram, args, settings, func() error {
		// A file in a bucket's folder makes the bucket, and its volumes.
		put, err := http.NewRequest(http.MethodPut, fmt.Sprintf("http://127.0.0.1:%d/buckets/%s/first", p[6], Bucket), strings.NewReader(strings.Repeat("x", 1<<20)))
		if err != nil {
			return err
		}
		answer, err := client.Do(put)
		if err != nil {
			return err
		}
		if answer.Body.Close(); answer.StatusCode/100 != 2 {
			return errors.New(answer.Status)
		}
		return s.listens()
	})
}

// Temporal starts Temporal's development server.
func Temporal() (*Server, error) {
	s, p, err := prepare(3)
	if err != nil {
		return nil, err
	}
	args := fmt.Sprintf("server start-dev --headless --ip 127.0.0.1 --port %d --http-port %d --metrics-port %d", p[0], p[1], p[2])
	return s.start(TemporalProgram, args, "", func() error {
		if err := s.listens(); err != nil {
			return err
		}
		_, err := s.Ask("workflow", "count")
		return err
	})
}

// Ask runs Temporal's own command line against a server that [Temporal] started.
func (s *Server) Ask(args ...string) ([]byte, error) {
	out, err := s.command(TemporalProgram, append(args, "--address", s.Address)...).CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("temporal %s: %w: %s", args, err, out)
	}
	return out, nil
}
