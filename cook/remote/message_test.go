package remote

import (
	"net/http"
	"strings"
	"testing"
	"time"

	pb "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"github.com/minio/minio-go/v7/pkg/signer"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/resource"
)

func TestAnEntryIsBazelsActionResult(t *testing.T) {
	hash := resource.HashOf([]byte("blob"))
	for _, ours := range []actionResult{{Digest{hash, 1}, 0}, {Digest{hash, MaxBlob}, time.Hour + 5}, {Digest{hash, 300}, time.Millisecond}} {
		theirs := &pb.ActionResult{
			OutputFiles:       []*pb.OutputFile{{Path: "results", Digest: &pb.Digest{Hash: hash.String(), SizeBytes: ours.output.Size}}},
			ExecutionMetadata: &pb.ExecutedActionMetadata{Worker: "gibbon", VirtualExecutionDuration: durationpb.New(ours.took)},
		}
		want, err := proto.Marshal(theirs)
		fixture.Check(t, err)
		if got := ours.marshal(); string(got) != string(want) {
			t.Errorf("%v is\n%x, and Bazel's code writes\n%x", ours, got, want)
		}
		// Servers add to what they are given.
		theirs.ExecutionMetadata.Worker, theirs.ExecutionMetadata.QueuedTimestamp = "10.0.0.7", timestamppb.Now()
		theirs.StdoutRaw, theirs.ExitCode, theirs.OutputFiles[0].IsExecutable = []byte("out"), -1, true
		theirs.ProtoReflect().SetUnknown([]byte("\xf9\x0712345678\xfd\x071234"))
		data, err := proto.Marshal(theirs)
		fixture.Check(t, err)
		if got, ok := unmarshalResult(data); !ok || got != ours {
			t.Errorf("read %v, want %v", got, ours)
		}
	}
	for _, wrong := range [][]byte{nil, []byte("<html>Sign in</html>"), actionResult{Digest{hash, MaxBlob + 1}, 0}.marshal(), actionResult{Digest{hash, -1}, 0}.marshal()} {
		if got, ok := unmarshalResult(wrong); ok {
			t.Errorf("%q reads as %v", wrong, got)
		}
	}
}

func TestSignaturesAreThoseOfMinIO(t *testing.T) {
	for _, session := range []string{"", "a/session+token="} {
		for _, url := range []string{"https://bucket.s3.example/a/ac/00ff", "http://store.example:8333/bucket/a-b_c.d~/cas/00ff"} {
			body := resource.HashOf([]byte(url))
			ours, err := http.NewRequest(http.MethodPut, url, nil)
			fixture.Check(t, err)
			theirs := ours.Clone(t.Context())
			theirs.Header.Set("X-Amz-Content-Sha256", body.String())
			theirs = signer.SignV4(*theirs, "id", "se/cret", session, "eu-west-1")
			now, err := time.Parse("20060102T150405Z", theirs.Header.Get("X-Amz-Date"))
			fixture.Check(t, err)
			o := Options{Getenv: environment("AWS_ACCESS_KEY_ID=id AWS_SECRET_ACCESS_KEY=se/cret AWS_REGION=eu-west-1 AWS_SESSION_TOKEN=" + session)}
			c := o.credentials(address{s3: true})
			fixture.Check(t, c.authorize(ours, body, now.In(time.FixedZone("", 3600))))
			for _, name := range []string{"Authorization", "X-Amz-Security-Token"} {
				if got, want := ours.Header.Get(name), theirs.Header.Get(name); got != want {
					t.Errorf("%s is\n%s, want\n%s", name, got, want)
				}
			}
		}
	}
}

func FuzzAnswers(f *testing.F) {
	r := cache.Result{Blob: gpkg.Compressor{}.Compress([]byte(strings.Repeat("asset", 40)))}
	for _, chunks := range []int{1, -1, 1 << 59, 1<<59 + 1<<58} {
		r.Blob.Chunks = chunks
		entry := append(r.Head(cache.Key{}), r.Blob.Data...)
		f.Add(append([]byte{byte(len(entry))}, entry...))
	}
	f.Add(actionResult{Digest{Size: 7}, time.Second}.marshal())
	f.Fuzz(func(t *testing.T, data []byte) {
		if entry, ok := unmarshalResult(data); ok && (entry.output.Size < 0 || entry.output.Size > MaxBlob || entry.took < 0) {
			t.Errorf("read %v", entry)
		}
		if results, err := unpack([]cache.Key{{}}, data); err == nil && results[0].Blob.Check() != nil {
			t.Error("a damaged result was read")
		}
	})
}
