package fastpng

// PNG's filters work on each byte of a pixel apart. So a file of 16 bits a channel is unfiltered as
// two of 8: the reader's band takes the high bytes, and another the low.
type lowBytes struct {
	band
	inputs [2][]byte // of the two bands
}

// unfilterDeep is band.unfilter for rows of 16 bits a channel, which are followed by slack.
func (r *Reader) unfilterDeep(filtered []byte, rows int) bool {
	b, inputs := &r.band, &r.low.inputs
	for i := range inputs {
		inputs[i] = resize(inputs[i], b.inputSize(b.inStride))
	}
	// What runs over the end of a row is overwritten by the next, or is slack.
	words := (b.width*b.size + 63) / 64 * 16
	for y := range rows {
		from, high, low := filtered[y*r.stride:], inputs[0][b.gap+y*b.inStride:], inputs[1][b.gap+y*b.inStride:]
		high[0], low[0] = from[0], from[0]
		splitBytes(b.level, words, high[1:], low[1:], from[1:])
	}
	return b.unfilter(inputs[0], rows) && r.low.unfilter(inputs[1], rows)
}

// Deep reports whether the file has 16 bits a channel.
func (r *Reader) Deep() bool { return r.deep }

// ReadDeep is Read for a deep file, with all of its bits.
func (r *Reader) ReadDeep(rgba []uint16) error {
	for stride := 4 * r.width; len(rgba) > 0; rgba = rgba[stride:] {
		y, err := r.nextRow()
		if err != nil {
			return err
		}
		joinBytes(r.band.level, r.width, rgba, r.band.row(y), r.low.row(y))
	}
	return nil
}
