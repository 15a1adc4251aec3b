package remote

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"time"

	"github.com/gibbon-engine/gibbon/internal/wire"
	"github.com/gibbon-engine/gibbon/resource"
)

// Digest names a blob by its content.
type Digest struct {
	Hash resource.Hash `json:"hash"`
	Size int64         `json:"size"`
}

func digestOf(parts ...[]byte) (d Digest) {
	h := sha256.New()
	for _, part := range parts {
		h.Write(part)
		d.Size += int64(len(part))
	}
	h.Sum(d.Hash[:0])
	return d
}

// actionResult is the part of build.bazel.remote.execution.v2.ActionResult that
// is used: one output file, and how long it took to make.
//
// Bazel's generated code would bring gRPC into every gibbon, so these few fields
// are written here, and tests hold them to that code.
type actionResult struct {
	output Digest
	took   time.Duration
}

const outputPath = "results"

// The fields, each as the number that precedes it: 8 times its own, plus its wire type.
const (
	varint, fixed64, delimited, fixed32 = 0, 1, 2, 5

	resultOutputFiles = 2<<3 | delimited
	resultMetadata    = 9<<3 | delimited
	filePath          = 1<<3 | delimited
	fileDigest        = 2<<3 | delimited
	digestHash        = 1<<3 | delimited
	digestSize        = 2<<3 | varint
	metadataWorker    = 1<<3 | delimited
	metadataDuration  = 12<<3 | delimited // virtual_execution_duration
	durationSeconds   = 1<<3 | varint
	durationNanos     = 2<<3 | varint
)

func textField(tag uint64, text string) string {
	var w wire.Writer
	w.Uint(tag)
	w.Text(text)
	return string(w)
}

func numberField(tag uint64, n int64) string {
	if n == 0 {
		return ""
	}
	return string(binary.AppendUvarint(binary.AppendUvarint(nil, tag), uint64(n)))
}

func (r actionResult) marshal() []byte {
	digest := textField(digestHash, hex.EncodeToString(r.output.Hash[:])) + numberField(digestSize, r.output.Size)
	took := numberField(durationSeconds, int64(r.took/time.Second)) + numberField(durationNanos, int64(r.took%time.Second))
	return []byte(textField(resultOutputFiles, textField(filePath, outputPath)+textField(fileDigest, digest)) +
		textField(resultMetadata, textField(metadataWorker, "gibbon")+textField(metadataDuration, took)))
}

// field returns the last value in a message of the field at a path, or zeros.
func field(message string, path ...uint64) (text string, number uint64) {
	for r := wire.Reader(message); r != ""; {
		var s string
		var n uint64
		tag := r.Uint()
		switch tag & 7 {
		case varint:
			n = r.Uint()
		case delimited:
			s = r.Text()
		case fixed64:
			r.Word()
		case fixed32:
			r.Fixed(make([]byte, 4))
		default:
			return "", 0
		}
		if tag == path[0] {
			text, number = s, n
		}
	}
	if len(path) > 1 {
		return field(text, path[1:]...)
	}
	return text, number
}

// unmarshalResult skips the fields that it does not know, which servers add.
func unmarshalResult(data []byte) (r actionResult, ok bool) {
	message := string(data)
	path, _ := field(message, resultOutputFiles, filePath)
	text, _ := field(message, resultOutputFiles, fileDigest, digestHash)
	_, size := field(message, resultOutputFiles, fileDigest, digestSize)
	_, seconds := field(message, resultMetadata, metadataDuration, durationSeconds)
	_, nanos := field(message, resultMetadata, metadataDuration, durationNanos)
	hash, err := hex.DecodeString(text)
	if err != nil || len(hash) != sha256.Size || path != outputPath || size > MaxBlob {
		return r, false
	}
	took := time.Duration(min(seconds, 1<<30))*time.Second + time.Duration(min(nanos, 1e9))
	return actionResult{Digest{resource.Hash(hash), int64(size)}, took}, true
}
