package audiofile

import (
	"bytes"
	"errors"
	"io"
	"slices"

	mp3 "github.com/hajimehoshi/go-mp3"
)

// mp3Decoder feeds the library one frame at a time, rewriting those that it
// would get wrong into ones that mean the same.
type mp3Decoder struct {
	channels int
	decoder  *mp3.Decoder
	feed     bytes.Buffer
	// history is the end of the main data so far, and held how much of it the next frame may use.
	history []byte
	held    int
	frame   []byte
	pcm     [1152 * 4]byte
	out     [1152 * 2]float32
}

func (d *mp3Decoder) reset() { d.decoder, d.history, d.held = nil, d.history[:0], 0 }

func (d *mp3Decoder) decode(packet, following []byte) (out []float32, err error) {
	h, ok := readMP3Header(packet)
	if !ok || h.size() != len(packet) || h.channels() != d.channels {
		return nil, errors.New("the packet is no MP3 frame of this sound")
	}
	d.prepare(h, packet, following)
	d.feed.Reset()
	d.feed.Write(d.frame)
	if d.decoder == nil {
		if d.decoder, err = mp3.NewDecoder(&d.feed); err != nil {
			return nil, err
		}
	}
	frames := 576 * h.granules()
	if _, err := io.ReadFull(d.decoder, d.pcm[:4*frames]); err != nil {
		return nil, err
	}
	// The library always gives two channels.
	out, step := d.out[:frames*d.channels], 4/d.channels
	for i := range out {
		out[i] = float32(int16(le.Uint16(d.pcm[i*step:]))) / (1 << 15)
	}
	return out, nil
}

// prepare makes d.frame from a packet.
func (d *mp3Decoder) prepare(h mp3Header, packet, following []byte) {
	d.frame = append(d.frame[:0], packet...)
	side, head := h.side()
	reach := h.reach(packet)
	if reach > d.held {
		// Its data began before decoding did. Make it a silent frame that passes the reservoir on.
		reach = d.held
		clear(d.frame[side:head])
		putBits(d.frame[side:], 0, 7+h.granules(), reach)
	}
	d.history = append(slices.Delete(d.history, 0, len(d.history)-reach), packet[head:]...)
	d.held = len(d.history)

	// A rewritten frame has the highest bitrate, for room, and ends as the real one
	// does with the start of the next frame's data.
	roomy, share := h&^(mp3Padded|mp3Bitrate)|14<<12, 0
	if next, ok := readMP3Header(following); ok && len(following) >= 8 {
		share = min(next.reach(following), d.held)
	}
	data := packet[head:]
	if padded := padShortBlocks(h, d.frame[side:head], d.history, roomy.size()-head-share); padded != nil {
		data = padded
	} else if !h.misread() {
		return
	}
	be.PutUint32(d.frame, uint32(roomy))
	d.frame = append(append(d.frame[:head], data...), make([]byte, roomy.size())...)[:roomy.size()]
	copy(d.frame[len(d.frame)-share:], d.history[d.held-share:])
}

// padShortBlocks works around the library's undoing mid/side stereo only up to
// the last coded line, past which short blocks move lines. It returns the frame's
// main data with zero lines coded up to the end of that band, and changes the side
// information to match. It returns nil where that is needless or exceeds room bytes,
// which happens at bitrates so high that nearly all lines are coded.
func padShortBlocks(h mp3Header, side, data []byte, room int) []byte {
	if !h.joint(mp3MidSide) {
		return nil
	}
	// Where the first of the channels' descriptions starts, their size, and where
	// in each are the bits for window switching and the block type.
	first, size, switching := 10, 63, 38
	if h.granules() == 2 {
		first, size, switching = 20, 59, 33
	}
	const short, widestBand, lengthBits = 0b110, 200, 12
	var lengths, extras [4]int
	total, extra := 0, 0
	for i := range 2 * h.granules() {
		at := first + i*size
		lengths[i] = getBits(side, at, lengthBits)
		if lengths[i] > 0 && getBits(side, at+switching, 3) == short {
			// Four zero lines are one 1 bit in the first table, and four in the second.
			extras[i] = min(widestBand/4<<(2*getBits(side, at+size-1, 1)), 1<<lengthBits-1-lengths[i])
		}
		total, extra = total+lengths[i], extra+extras[i]
	}
	if extra == 0 || total > 8*len(data) || total+extra > 8*room {
		return nil
	}
	padded := make([]byte, (total+extra+7)/8)
	from, to := 0, 0
	for i := range 2 * h.granules() {
		putBits(side, first+i*size, lengthBits, lengths[i]+extras[i])
		for range lengths[i] {
			putBits(padded, to, 1, getBits(data, from, 1))
			from, to = from+1, to+1
		}
		for range extras[i] {
			putBits(padded, to, 1, 1)
			to++
		}
	}
	putBits(side, 0, 7+h.granules(), 0) // The data now starts in the frame.
	return padded
}

// getBits reads n bits, the high one first.
func getBits(b []byte, at, n int) (x int) {
	for i := at; i < at+n; i++ {
		x = x<<1 | int(b[i>>3]>>(7-i&7)&1)
	}
	return x
}

func putBits(b []byte, at, n, x int) {
	for i := at + n - 1; i >= at; i, x = i-1, x>>1 {
		b[i>>3] = b[i>>3]&^(0x80>>(i&7)) | byte(x&1)<<(7-i&7)
	}
}
