package mirrorproto

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Version is a Mirror release. A later one is greater, and the zero value is v96.11.0.
type Version int32

// partBase is above each of the three numbers of a release.
const partBase = 1000

const zeroRelease = (96*partBase+11)*partBase + 0

// The releases that changed what a server must do, and that of the Asset Store.
//
//nolint:revive // The underscores stand for the dots of a release number.
const (
	V94_12_1 Version = (94*partBase+12)*partBase + 1 - zeroRelease // the oldest that is served
	V96_0_1  Version = (96*partBase+0)*partBase + 1 - zeroRelease  // the Asset Store's
	V96_2_0  Version = (96*partBase+2)*partBase + 0 - zeroRelease
	V96_3_1  Version = (96*partBase+3)*partBase + 1 - zeroRelease
	V96_7_1  Version = (96*partBase+7)*partBase + 1 - zeroRelease
	V96_9_13 Version = (96*partBase+9)*partBase + 13 - zeroRelease
	V96_9_21 Version = (96*partBase+9)*partBase + 21 - zeroRelease
	V96_11_0 Version = 0
)

// Versions returns the first release with each set of traits, newest first.
func Versions() []Version {
	return []Version{V96_11_0, V96_9_21, V96_9_13, V96_7_1, V96_3_1, V96_2_0, V94_12_1}
}

var versionPattern = regexp.MustCompile(`^[vV]?(\d{1,3})\.(\d{1,3})\.(\d{1,3})$`)

// ParseVersion parses any release from v94.12.1 on, such as "v96.0.1". The "v" is optional.
func ParseVersion(s string) (Version, error) {
	parts := versionPattern.FindStringSubmatch(strings.TrimSpace(s))
	if parts == nil {
		return 0, fmt.Errorf("%.40q is no Mirror release: give the three numbers in Assets/Mirror/version.txt, such as v96.0.1", s)
	}
	number := 0
	for _, part := range parts[1:] {
		n, _ := strconv.Atoi(part) // it is three digits at most
		number = number*partBase + n
	}
	v := Version(number - zeroRelease)
	if v < V94_12_1 {
		return 0, fmt.Errorf("release %v of Mirror is too old: update it to %v or later", v, V94_12_1)
	}
	return v, nil
}

// String returns the release's tag, such as "v96.0.1".
func (v Version) String() string {
	number := int(v) + zeroRelease
	return fmt.Sprintf("v%d.%d.%d", number/partBase/partBase, number/partBase%partBase, number%partBase)
}

// HasHybrid reports whether it knows [UnreliableBaseline] and [UnreliableDelta]. An older client disconnects on them.
func (v Version) HasHybrid() bool { return v >= V96_2_0 }

// ShowsHybridBaselines reports whether a hybrid transform's initial state moves the object, and has a rotation that deltas compress.
func (v Version) ShowsHybridBaselines() bool { return v >= V96_3_1 }

// TeleportKeepsBaseline reports whether a teleport with no rotation leaves a reliable transform's baselines as they are.
func (v Version) TeleportKeepsBaseline() bool { return v >= V96_7_1 }

// ResetsToPosition reports whether a reliable transform's baseline after a spawn or reset is its position, and not zero.
func (v Version) ResetsToPosition() bool { return v >= V96_9_13 }

// SendsScaledTime reports whether its [TimeSnapshot] has a body.
func (v Version) SendsScaledTime() bool { return v >= V96_11_0 }

// FunctionHash returns the id that this release gives the Command or Rpc with that signature. See [NewFunctionID].
func (v Version) FunctionHash(signature string) uint16 { return NewFunctionID(signature).In(v) }
