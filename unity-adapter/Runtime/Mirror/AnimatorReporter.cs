#nullable enable
using System;
using System.Collections.Generic;
using GasMirror.Core;
using Mirror;
using UnityEngine;

namespace GasMirror
{
    /// <summary>
    /// Keeps the server told of the states of the animators that this client drives. NetworkAnimator names
    /// no state that a transition leads to, and the server has no state machine to find it for a late joiner.
    /// </summary>
    internal sealed class AnimatorReporter
    {
        /// <summary>The id of our Command on a NetworkAnimator: a byte layer, an int state hash and a float normalized time.</summary>
        public const ushort Command = 0x6761;

        readonly NetworkWriter arguments = new NetworkWriter();
        Dictionary<NetworkAnimator, Reported> last = new Dictionary<NetworkAnimator, Reported>();
        Dictionary<NetworkAnimator, Reported> current = new Dictionary<NetworkAnimator, Reported>();
        NetworkConnection? connection;

        /// <summary>Call it once a frame. An animator that it skips for a frame is reported anew.</summary>
        public void Update(ServerLayout? layout)
        {
            (last, current) = (current, last);
            current.Clear();
            if (connection != NetworkClient.connection) last.Clear();
            connection = NetworkClient.connection;
            if (connection == null || !NetworkClient.ready || layout == null) return;
            foreach (NetworkIdentity identity in connection.owned)
            {
                if (identity == null) continue;
                foreach (NetworkBehaviour behaviour in identity.NetworkBehaviours)
                    if (behaviour is NetworkAnimator networked && IsPlaying(networked.animator)) Report(networked, layout);
            }
        }

        static bool IsPlaying(Animator animator) => animator != null && animator.isActiveAndEnabled && animator.runtimeAnimatorController != null;

        void Report(NetworkAnimator networked, ServerLayout layout)
        {
            Animator animator = networked.animator;
            bool known = last.TryGetValue(networked, out Reported reported) && reported.NetId == networked.netId;
            if (!known) reported = new Reported(networked, layout);
            current[networked] = reported;
            for (int layer = 0; layer < Math.Min(reported.Layers.Length, animator.layerCount); layer++)
            {
                // As a stock server does for a late joiner.
                AnimatorStateInfo state = animator.IsInTransition(layer) ? animator.GetNextAnimatorStateInfo(layer) : animator.GetCurrentAnimatorStateInfo(layer);
                AnimatorStateInfo before = reported.Layers[layer];
                bool playsForwards = state.speed * state.speedMultiplier > 0;
                bool restarted = playsForwards && state.normalizedTime < before.normalizedTime;
                if (state.fullPathHash != 0 && (state.fullPathHash != before.fullPathHash || restarted)) Send(networked, layer, state);
                reported.Layers[layer] = state;
            }
        }

        void Send(NetworkAnimator networked, int layer, AnimatorStateInfo state)
        {
            arguments.Reset();
            arguments.WriteByte((byte)layer);
            arguments.WriteInt(state.fullPathHash);
            arguments.WriteFloat(state.normalizedTime);
            connection!.Send(new CommandMessage
            {
                netId = networked.netId,
                componentIndex = networked.ComponentIndex,
                functionHash = Command,
                payload = arguments.ToArraySegment(),
            });
        }

        sealed class Reported
        {
            public Reported(NetworkAnimator networked, ServerLayout layout)
            {
                // The server's word comes first: before v96.6.0, an animator does not go by its sync direction.
                ComponentLayout? served = layout.Component(networked.netIdentity.assetId, networked.netIdentity.sceneId, networked.ComponentIndex);
                bool wanted = served != null ? served.Animator && served.FromOwner : networked.syncDirection == SyncDirection.ClientToServer;
                NetId = networked.netId;
                Layers = new AnimatorStateInfo[wanted ? networked.animator.layerCount : 0];
            }

            public uint NetId { get; }

            /// <summary>Each layer in the last frame. It is empty for an animator that is not this client's to report.</summary>
            public AnimatorStateInfo[] Layers { get; }
        }
    }
}
