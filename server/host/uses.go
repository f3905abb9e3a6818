package host

import (
	"fmt"
	"io"
	"strings"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// unsupported is something that the Unity project uses and that does not work here.
type unsupported struct {
	// Feature is the name that the exporter gives it, in unity-adapter/Editor/Export/Uses.cs.
	Feature string `json:"feature"`
	What    string `json:"what"`
	// Where names objects, classes or methods. More counts those that it leaves out.
	Where  []string `json:"where"`
	More   int      `json:"more"`
	Advice string   `json:"advice"`
}

var adviceByFeature = map[string]struct{ what, advice string }{
	"oldMirror": {
		"An old release of Mirror",
		"Its messages have another layout. Update Mirror to " + mirrorproto.V94_12_1.String() + " or later.",
	},
	"otherTransport": {
		"A transport that the server does not speak",
		"Use KCP, SimpleWeb or Telepathy. Or implement mirrorproto.Conn in Go, and pass each connection to Server.Accept.",
	},
	"encryptionOverWeb": {
		"EncryptionTransport over SimpleWeb",
		"Take it off that transport, and serve WebSocket over TLS (wss).",
	},
	"authenticator": {
		"An authenticator of your own",
		"Its server half does not run. Write that as an auth.Authenticator in Go, or use BasicAuthenticator, DeviceAuthenticator or tickets.",
	},
	"discovery": {
		"Network discovery",
		"The server answers no broadcasts. Give clients its address, or have a matchmaker do so.",
	},
	"roomManager": {
		"NetworkRoomManager",
		"Its server half does not run. In Go, spawn the room player in Hooks.AddPlayer and handle CmdChangeReadyState; " +
			"then call Room.ChangeScene, and give each client its game player in Hooks.Ready.",
	},
	"managerCallbacks": {
		"Server code in the NetworkManager",
		"It does not run. Write it as Go hooks: Start and End for OnStartServer and OnStopServer, Enter and Exit for OnServerConnect and " +
			"OnServerDisconnect, Ready for OnServerReady, AddPlayer for OnServerAddPlayer. Room.ChangeScene changes scene.",
	},
	"serverMethods": {
		"Server code in scripts",
		"It does not run. Write it in Go: Hooks.Spawn for OnStartServer and Hooks.Tick for what runs in each frame. " +
			"The server has no triggers or collisions; use projectiles and areas, or compare positions.",
	},
	"interestManagement": {
		"Interest management",
		`Mirror's components have no effect. Set distance, team and relevance under "replication", or write Hooks.Relevant. ` +
			"Give each match a room of its own.",
	},
	"sceneInstances": {
		"Several instances of a scene, with their own physics",
		"A room loads a scene once. Give each instance a room of its own, and move players with Player.MoveTo.",
	},
	"predictedRigidbody": {
		"PredictedRigidbody",
		"The server has no physics to correct it with. Let an owner simulate the body and report it through a NetworkTransform or NetworkRigidbody.",
	},
	"serverPhysics": {
		"A rigidbody that the server would simulate",
		"The server has no physics, so it stays where it spawns. Give it an owner and set its transform to Client To Server, or move it from Go.",
	},
	"navMeshAgent": {
		"A NavMeshAgent that the server would drive",
		`The agent does not run, so it stays where it spawns. Make it a unit with "movement: server", and send it somewhere with World.GoTo.`,
	},
	"navMeshObstacle": {
		"A NavMeshObstacle on a networked object",
		`It carves nothing on the server. Make the object a unit with a "wall", which stops bodies, shots, sight and paths.`,
	},
	"animatorWithState": {
		"A subclass of NetworkAnimator with state of its own",
		"The server does not know its layout, so only its own calls work. Move that state to a script of its own.",
	},
	"transformWithState": {
		"A subclass of a NetworkTransform with state of its own",
		"The server reads and writes only the stock transform. Move its SyncVars, or what its OnSerialize adds, to a script of its own.",
	},
	"lagCompensation": {
		"Lag compensation",
		`Mirror's components record nothing here. Make the shot an ability: the server sees its targets as the client did, up to "maxRewind" ago.`,
	},
	"remoteStatistics": {
		"RemoteStatistics",
		"It gets no answer. Read the metrics of the admin port.",
	},
	"collider2D": {
		"2D colliders",
		"The server knows only 3D ones. Add those where it must stop players, sight or shots, and mark the rest with GasMirrorNotAWall.",
	},
}

// unsupportedIn gives advice on each feature that the export of game lists.
func unsupportedIn(game *ruleset.Game) []unsupported {
	list := []unsupported{}
	for _, use := range game.Uses {
		help, known := adviceByFeature[use.Feature]
		if !known {
			help.what, help.advice = use.Feature, "A later exporter wrote this. Update gasmirror to learn what to do."
		}
		list = append(list, unsupported{Feature: use.Feature, What: help.what, Where: use.Where, More: use.More, Advice: help.advice})
	}
	return list
}

func printUnsupported(w io.Writer, list []unsupported) {
	if len(list) > 0 {
		fmt.Fprintln(w, "The Unity project uses what does not work here:")
	}
	for _, u := range list {
		where := strings.Join(u.Where, ", ")
		if u.More > 0 {
			where += fmt.Sprintf(" and %d more", u.More)
		}
		fmt.Fprintf(w, "  %s: %s\n    %s\n", u.What, where, u.Advice)
	}
}
