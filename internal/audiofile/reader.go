package audiofile

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"sort"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

// decoder turns one codec's packets into interleaved samples.
type decoder interface {
	// decode returns samples that last until the next call. The following packet
	// is empty at the end.
	decode(packet, following []byte) ([]float32, error)
	// reset prepares for a packet that does not follow the last one.
	reset()
}

// Reader plays a cooked sound. It holds the seek points and a few packets, and
// reads the rest as it goes.
type Reader struct {
	// Loop makes Read go on at the loop's start when it reaches the loop's end.
	// It starts as the sound has it, and may change between reads.
	Loop bool

	layout   resource.CookedAudio
	data     *io.SectionReader
	position int64

	seek              []uint32
	decoder           decoder
	in                *bufio.Reader
	packet, following []byte
	// pending is decoded and not yet passed. Its first frame is number decoded,
	// Skip included; that is negative where the decoder must start afresh.
	pending []float32
	decoded int64
}

// Open returns a reader of the cooked sound in the first size bytes of src.
func Open(src io.ReaderAt, size int64) (*Reader, error) {
	v, body, err := resource.ReadLayout(src, size)
	if err != nil {
		return nil, err
	}
	r := &Reader{decoded: -1}
	a := &r.layout
	if err := resource.Decode(v, a); err != nil {
		return nil, err
	}
	start := body + 8*int64(a.SeekPoints)
	if start > size || a.Codec == resource.CodecPCM && a.Frames*int64(a.FrameBytes()) > size-start {
		return nil, undecodable(0, io.ErrUnexpectedEOF)
	}
	r.Loop, r.data = a.Loop, io.NewSectionReader(src, start, size-start)
	if a.Codec == resource.CodecPCM {
		return r, nil
	}
	r.seek = make([]uint32, 2*a.SeekPoints)
	if _, err := io.ReadFull(io.NewSectionReader(src, body, start-body), resource.Array[uint32](r.seek).Bytes()); err != nil {
		return nil, undecodable(0, err)
	}
	r.in = bufio.NewReaderSize(r.data, int(min(r.data.Size(), 1<<15)))
	if err := guard(r.startDecoder); err != nil {
		return nil, undecodable(0, err)
	}
	return r, nil
}

func (r *Reader) startDecoder() (err error) {
	switch a := &r.layout; a.Codec {
	case resource.CodecFLAC:
		r.decoder = &flacDecoder{channels: a.Channels, bits: a.Bits}
	case resource.CodecMP3:
		r.decoder = &mp3Decoder{channels: a.Channels}
	default:
		if err = errors.Join(r.advance(), r.advance()); err == nil {
			r.decoder, err = newVorbisDecoder(r.packet, r.following, a.Channels)
		}
	}
	return err
}

// Layout returns the sound's format, length and loop.
func (r *Reader) Layout() resource.CookedAudio { return r.layout }

// Position returns the number of the frame that Read gives next.
func (r *Reader) Position() int64 { return r.position }

// SetPosition moves to a frame, or to the nearer end for one outside the sound.
// The next Read does the work.
func (r *Reader) SetPosition(frame int64) { r.position = min(max(frame, 0), r.layout.Frames) }

// Read fills dst with whole frames of interleaved samples, full scale being 1,
// and returns the number of frames. Those are fewer than fit only together with
// an error, which is io.EOF at the end of the sound.
func (r *Reader) Read(dst []float32) (frames int, err error) {
	a := &r.layout
	for len(dst) >= a.Channels {
		end := a.Frames
		if r.Loop {
			if r.position == a.LoopEnd || r.position == a.Frames {
				r.position = a.LoopStart
			}
			if r.position < a.LoopEnd {
				end = a.LoopEnd
			}
		}
		if r.position == end {
			return frames, io.EOF
		}
		part := dst[:int(min(int64(len(dst)/a.Channels), end-r.position))*a.Channels]
		var n int
		if a.Codec == resource.CodecPCM {
			n, err = r.readPCM(part)
		} else {
			n, err = r.readPackets(part)
		}
		if err != nil {
			return frames, err
		}
		dst, frames = dst[n:], frames+n/a.Channels
		r.position += int64(n / a.Channels)
	}
	return frames, nil
}

// ReadAll returns the whole sound once, as loading a sound that does not stream needs.
func (r *Reader) ReadAll(ctx context.Context) ([]float32, error) {
	var all []float32
	err := r.each(ctx, func(samples []float32) { all = append(all, samples...) })
	return all, err
}

// each hands the whole sound to use in pieces, so that memory follows what
// decodes and not what the layout claims.
func (r *Reader) each(ctx context.Context, use func(samples []float32)) error {
	defer func(loop bool, position int64) { r.Loop, r.position = loop, position }(r.Loop, r.position)
	r.Loop, r.position = false, 0
	piece := make([]float32, int(min(r.layout.Frames, 8192))*r.layout.Channels)
	for r.position < r.layout.Frames {
		if err := ctx.Err(); err != nil {
			return err
		}
		n, err := r.Read(piece)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		use(piece[:n*r.layout.Channels])
	}
	return nil
}

// appendPCM appends the whole sound as PCM.
func (r *Reader) appendPCM(ctx context.Context, out []byte) ([]byte, error) {
	a := &r.layout
	size := a.Frames * int64(a.FrameBytes())
	// Leave room for what follows the samples in a WAV file.
	out = slices.Grow(out, int(min(size, 32*r.data.Size()))+128)
	if a.Codec == resource.CodecPCM {
		_, err := io.ReadFull(io.NewSectionReader(r.data, 0, size), out[len(out):][:size])
		return out[:len(out)+int(size)], err
	}
	err := r.each(ctx, func(samples []float32) { out = appendSamples(out, samples, (a.Bits+7)/8) })
	return out, err
}

func (r *Reader) readPCM(dst []float32) (int, error) {
	a := &r.layout
	dst = dst[:min(len(dst), 4096*a.Channels)]
	size := len(dst) * a.Bits / 8
	r.packet = slices.Grow(r.packet[:0], size)[:size]
	if n, err := r.data.ReadAt(r.packet, r.position*int64(a.FrameBytes())); n < size {
		return 0, undecodable(r.position, err)
	}
	decodePCM(dst, r.packet, a)
	return len(dst), nil
}

func (r *Reader) readPackets(dst []float32) (int, error) {
	channels, want := int64(r.layout.Channels), r.position+r.layout.Skip
	if want != r.decoded {
		point := max(sort.Search(len(r.seek)/2, func(i int) bool { return int64(r.seek[2*i])+r.layout.Warmup > want })-1, 0)
		if r.decoded < int64(r.seek[2*point]) || r.decoded > want {
			if err := r.restart(point); err != nil {
				return 0, err
			}
		}
	}
	for r.decoded+int64(len(r.pending))/channels <= want {
		if err := r.fill(); errors.Is(err, io.EOF) {
			return 0, undecodable(r.position, err)
		} else if err != nil {
			return 0, err
		}
	}
	if want < r.decoded {
		return 0, undecodable(r.position, errors.New("no seek point comes before it"))
	}
	r.pending = r.pending[(want-r.decoded)*channels:]
	n := copy(dst, r.pending)
	r.pending, r.decoded = r.pending[n:], want+int64(n)/channels
	return n, nil
}

// restart makes the decoder begin at a seek point.
func (r *Reader) restart(point int) error {
	r.pending, r.decoded = nil, -1
	r.decoder.reset()
	r.in.Reset(r.data)
	_, err := r.data.Seek(int64(r.seek[2*point+1]), io.SeekStart)
	if err == nil {
		err = r.advance()
	}
	if err != nil {
		return undecodable(r.position, err)
	}
	r.decoded = int64(r.seek[2*point])
	return nil
}

// fill drops what is pending and decodes the next packet, or returns io.EOF.
func (r *Reader) fill() error {
	if r.decoded < 0 {
		if err := r.restart(0); err != nil {
			return err
		}
	}
	r.decoded += int64(len(r.pending) / r.layout.Channels)
	if r.pending = nil; len(r.following) == 0 {
		return io.EOF
	}
	err := guard(func() (err error) {
		if err = r.advance(); err == nil {
			r.pending, err = r.decoder.decode(r.packet, r.following)
		}
		return err
	})
	if err != nil {
		err = undecodable(max(r.decoded-r.layout.Skip, 0), err)
		r.pending, r.decoded = nil, -1
	}
	return err
}

// advance makes the following packet the current one, and reads the one after.
func (r *Reader) advance() error {
	r.packet, r.following = r.following, r.packet[:0]
	size, err := binary.ReadUvarint(r.in)
	switch {
	case errors.Is(err, io.EOF):
		return nil
	case err != nil:
		return err
	case size > uint64(min(maxPacket, r.data.Size())):
		return fmt.Errorf("a packet claims %d bytes", size)
	}
	r.following = slices.Grow(r.following, int(size))[:size]
	_, err = io.ReadFull(r.in, r.following)
	return err
}

// guard turns a library's panic on damaged data into an error.
func guard(do func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("%v", p)
		}
	}()
	return do()
}

// undecodable never wraps io.EOF, which callers take for the proper end.
func undecodable(frame int64, err error) error {
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return diag.Errorf("audio.damaged", "the sound cannot be decoded: %w", err).At("frame %d", frame)
}
