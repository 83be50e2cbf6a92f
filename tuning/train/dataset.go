package train

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"

	"github.com/alea-chess/alea/eval"
)

// dataset packs positions into about 60 bytes each. It grows by chunks, since
// growing one slice would for a while take more than twice the memory.
type dataset struct {
	chunks [][]byte
	// A sample's address is its chunk, then its offset there.
	training, validation []uint32
}

const (
	chunkBits = 22
	maxChunks = 1 << (32 - chunkBits)
	// A sample is its flags, scales, sure chance and target, then its inputs.
	sampleHeaderBytes = 7
	maxSampleBytes    = 512
	mayMirror         = 1
	// The inputs ascend, and each is a byte that holds the gap from the last.
	longGap, lastInput = 254, 255
)

// sample is an unpacked position. Values run from -1 to 1.
type sample struct {
	inputs       []uint16
	scales       [2]float32
	sure, target float32
	mayMirror    bool
}

func packUnit(x float64) uint16 { return uint16(int16(math.Round(max(-1, min(x, 1)) * math.MaxInt16))) }
func unpackUnit(data []byte) float32 {
	return float32(int16(binary.LittleEndian.Uint16(data))) / math.MaxInt16
}

func (d *dataset) add(f *eval.Features, target float64, flags byte, heldOut bool) error {
	last := len(d.chunks) - 1
	if last < 0 || len(d.chunks[last])+maxSampleBytes > 1<<chunkBits {
		if last++; last == maxChunks {
			return fmt.Errorf("the data is more than the %d positions that fit in 4 GiB", len(d.training)+len(d.validation))
		}
		d.chunks = append(d.chunks, make([]byte, 0, 1<<chunkBits))
	}
	data := d.chunks[last]
	if address := uint32(last<<chunkBits | len(data)); heldOut {
		d.validation = append(d.validation, address)
	} else {
		d.training = append(d.training, address)
	}
	data = append(data, flags, f.Scales[0], f.Scales[1])
	data = binary.LittleEndian.AppendUint16(data, packUnit(float64(f.Sure)/float64(eval.Win)))
	data = binary.LittleEndian.AppendUint16(data, packUnit(target))
	slices.Sort(f.Inputs)
	previous := uint16(0)
	for _, input := range f.Inputs {
		for ; input-previous >= longGap; previous += longGap {
			data = append(data, longGap)
		}
		data, previous = append(data, byte(input-previous)), input
	}
	d.chunks[last] = append(data, lastInput)
	return nil
}

func (d *dataset) at(address uint32) []byte {
	return d.chunks[address>>chunkBits][address%(1<<chunkBits):]
}

func (d *dataset) unpack(address uint32, s *sample) {
	data := d.at(address)
	s.mayMirror, s.scales = data[0]&mayMirror != 0, [2]float32{float32(data[1]) / 10, float32(data[2]) / 10}
	s.sure, s.target = unpackUnit(data[3:]), unpackUnit(data[5:])
	inputs, input := s.inputs[:0], uint16(0)
	for _, gap := range data[sampleHeaderBytes:] {
		if gap == lastInput {
			break
		}
		if input += uint16(gap); gap != longGap {
			inputs = append(inputs, input)
		}
	}
	s.inputs = inputs
}
