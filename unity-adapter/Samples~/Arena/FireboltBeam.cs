#nullable enable
using UnityEngine;

namespace GasMirror.Arena
{
    /// <summary>Draws a Firebolt from its caster to its target: once for each cast, the player's own or another's.</summary>
    public sealed class FireboltBeam : GameplayAbilityBehaviour
    {
        /// <summary>A shape of length 1 along z, which is hidden between casts.</summary>
        public Transform Beam = null!;

        Transform? target;
        float hideAt;

        /// <inheritdoc/>
        protected override void OnActivated(AbilitySystemEvent e)
        {
            target = e.Other == null ? null : e.Other.transform;
            hideAt = Time.time + 0.12f;
        }

        void LateUpdate()
        {
            Vector3 line = target != null && Time.time < hideAt ? target.position - transform.position : Vector3.zero;
            Beam.gameObject.SetActive(line != Vector3.zero);
            if (line == Vector3.zero) return;
            Beam.SetPositionAndRotation(transform.position + line / 2 + Vector3.up, Quaternion.LookRotation(line));
            Beam.localScale = new Vector3(0.15f, 0.15f, line.magnitude);
        }
    }
}
