#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace GasMirror.Arena
{
    /// <summary>Lets the local player walk, pick a target and cast.</summary>
    // Not a NetworkBehaviour: the server's manifest lists those, and this needs nothing from the network.
    [RequireComponent(typeof(AbilitySystemComponentMirror))]
    public sealed class MageControls : MonoBehaviour
    {
        /// <summary>How far from the centre a mage may walk.</summary>
        public const float RingRadius = 12;

        readonly List<AbilitySystemComponentMirror> others = new List<AbilitySystemComponentMirror>();
        AbilitySystemComponentMirror mage = null!;
        string refusal = "";
        float refusedAt;

        /// <summary>The mage to cast at, or null if there is no other.</summary>
        public AbilitySystemComponentMirror? Target { get; private set; }

        /// <summary>Why a cast failed in the last two seconds, or nothing.</summary>
        public string Refusal => Time.time < refusedAt + 2 ? refusal : "";

        void Awake()
        {
            mage = GetComponent<AbilitySystemComponentMirror>();
            mage.OnGameplayAbilityActivationFailed += OnFailed;
        }

        void Update()
        {
            if (!mage.isLocalPlayer || !mage.Exists) return;
            ArenaInput input = ArenaInput.Read();

            if (input.TogglePrediction) mage.Prediction = !mage.Prediction;
            if (input.Click) Target = NearestOnScreen(input.Pointer);
            if (input.NextTarget || Target == null) Target = NextTarget();
            if (mage.CanMove) Walk(input);

            // A cast that starts shows its cost, cooldown, cues and damage in this frame.
            if (input.Cast) mage.TryActivateAbility(Names.Firebolt, Target);
        }

        // The NetworkTransform sends the result, and the server holds it to the MoveSpeed attribute.
        void Walk(in ArenaInput input)
        {
            Vector3 direction = new Vector3(Axis(input.Left, input.Right), 0, Axis(input.Back, input.Forward)).normalized;
            if (direction == Vector3.zero) return;
            Vector3 position = transform.position + direction * (mage.Speed * Time.deltaTime);
            transform.SetPositionAndRotation(Vector3.ClampMagnitude(position, RingRadius), Quaternion.LookRotation(direction));
        }

        static float Axis(bool less, bool more) => (more ? 1 : 0) - (less ? 1 : 0);

        // This client or the server refused. Whatever was predicted is already undone.
        void OnFailed(AbilitySystemEvent e)
        {
            if (e.Reason == Reason.Cooldown) return; // the bar shows that
            refusal = $"{e.Name} failed: {e.Reason.Describe()}.";
            refusedAt = Time.time;
        }

        AbilitySystemComponentMirror? NextTarget()
        {
            FindOthers();
            return others.Count == 0 ? null : others[(others.IndexOf(Target!) + 1) % others.Count];
        }

        AbilitySystemComponentMirror? NearestOnScreen(Vector3 pointer)
        {
            FindOthers();
            AbilitySystemComponentMirror? nearest = null;
            float least = float.MaxValue;
            foreach (AbilitySystemComponentMirror other in others)
            {
                float distance = Vector2.Distance(pointer, Camera.main.WorldToScreenPoint(other.transform.position + Vector3.up));
                if (distance < least) (nearest, least) = (other, distance);
            }
            return nearest;
        }

        void FindOthers()
        {
            GasMirrorClient.Instance.GetEntities(others);
            others.Remove(mage);
        }
    }
}
