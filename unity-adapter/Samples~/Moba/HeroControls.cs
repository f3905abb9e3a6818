#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace GasMirror.Moba
{
    /// <summary>Lets the local player walk by keys or by clicks, and cast at the pointer.</summary>
    [RequireComponent(typeof(AbilitySystemComponentMirror))]
    public sealed class HeroControls : MonoBehaviour
    {
        readonly List<AbilityStatus> slots = new List<AbilityStatus>();
        readonly List<AbilitySystemComponentMirror> entities = new List<AbilitySystemComponentMirror>();
        AbilitySystemComponentMirror hero = null!;
        string refusal = "";
        float refusedAt;

        /// <summary>The abilities on the number keys.</summary>
        public IReadOnlyList<AbilityStatus> Slots => slots;

        /// <summary>Why a cast failed in the last two seconds, or nothing.</summary>
        public string Refusal => Time.time < refusedAt + 2 ? refusal : "";

        void Awake()
        {
            hero = GetComponent<AbilitySystemComponentMirror>();
            hero.OnGameplayAbilityActivationFailed += e => (refusal, refusedAt) = ($"{e.Name} failed: {e.Reason.Describe()}.", Time.time);
        }

        void Update()
        {
            if (!hero.isLocalPlayer || !hero.Exists) return;
            MobaInput input = MobaInput.Read();
            hero.GetAbilities(slots);
            slots.RemoveAll(static ability => !InfoOf(ability.Name).IsRequestable);

            // This is all that walking takes. Speed, walls, slows and stuns are the rules' business, here and on the server.
            hero.Walk(input.Direction);
            if (input.Halt) hero.Halt();

            if (!TryPointOnGround(input.Pointer, out Vector3 point)) return;
            if (input.Go && input.Direction == Vector3.zero) hero.WalkTo(point);
            if (input.Slot > 0 && input.Slot <= slots.Count) Cast(InfoOf(slots[input.Slot - 1].Name), point);
        }

        void LateUpdate()
        {
            if (hero.isLocalPlayer) Camera.main.transform.position = transform.position + new Vector3(0, 16, -9);
        }

        static AbilityInfo InfoOf(string ability) => GasMirrorClient.Instance.TryGetAbilityInfo(ability, out AbilityInfo info) ? info : default;

        bool TryPointOnGround(Vector3 pointer, out Vector3 point)
        {
            Ray ray = Camera.main.ScreenPointToRay(pointer);
            bool hits = new Plane(Vector3.up, transform.position).Raycast(ray, out float distance);
            point = ray.GetPoint(distance);
            return hits && distance < 100;
        }

        void Cast(AbilityInfo ability, Vector3 point)
        {
            if (ability.Kind == AbilityKind.Toggle && hero.IsAbilityRunning(ability.Name))
            {
                hero.TryStopAbility(ability.Name);
                return;
            }
            hero.TryActivateAbility(ability.Name, ability.Target switch
            {
                TargetKind.Point => AbilityTarget.Point(point),
                TargetKind.Direction => AbilityTarget.Direction(point - transform.position),
                TargetKind.Entity or TargetKind.Entities => AbilityTarget.Entity(Nearest(point, ability.Relations)),
                _ => AbilityTarget.Self,
            });
        }

        AbilitySystemComponentMirror? Nearest(Vector3 point, Relation relations)
        {
            GasMirrorClient.Instance.GetEntities(entities);
            AbilitySystemComponentMirror? nearest = null;
            float least = float.MaxValue;
            foreach (AbilitySystemComponentMirror entity in entities)
            {
                float distance = Vector3.Distance(point, entity.transform.position);
                if ((hero.RelationTo(entity) & relations) != 0 && distance < least) (nearest, least) = (entity, distance);
            }
            return nearest;
        }
    }
}
