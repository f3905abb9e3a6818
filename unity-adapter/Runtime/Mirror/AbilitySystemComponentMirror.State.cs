#nullable enable
using System.Collections.Generic;

namespace GasMirror
{
    // What game code reads. It goes by netId and not by the binding, so that it works in the OnStartClient of earlier components too.
    public sealed partial class AbilitySystemComponentMirror
    {
        internal AbilitySystemComponent State => Session.Current?.Entities is Entities entities ? entities.View.Entity(Id) : default;

        /// <summary>Whether the server has sent an entity for this object. Until then, all else here gives zeros.</summary>
        public bool Exists => State.Exists;

        /// <summary>The name of its unit in the game files.</summary>
        public string Unit => State.Unit;

        /// <summary>Its team, which is empty for none.</summary>
        public string Team => State.Team;

        /// <summary>The netId of the entity that summoned it, or 0. That entity may be out of view.</summary>
        public uint Summoner => State.Summoner;

        /// <summary>Whether the server has declared it dead. Death is never predicted.</summary>
        public bool IsDead => State.Dead;

        /// <summary>The seconds until it comes back, or 0 if it is alive or never will.</summary>
        public float RespawnTimeLeft => Session.Current?.Entities?.Clock.Until(State.RespawnTick) ?? 0;

        /// <summary>How many units a second its owner may move it, by the game's <c>speedAttribute</c>. The server takes back anything faster.</summary>
        public float Speed => State.Speed.ToFloat();

        /// <summary>Whether a dash or knockback is moving it. This component then moves the owner's transform.</summary>
        public bool IsForcedToMove => State.Motion.End != 0;

        /// <summary>Whether it can walk now: it is alive, has some speed, and is not in a dash or knockback.</summary>
        public bool CanMove => Speed > 0 && !IsDead && !IsForcedToMove;

        /// <summary>Whether it stands as a wall now, as a shut door does. Switch its collider by this.</summary>
        public bool IsWall => State.IsWall;

        /// <summary>Whether no wall, other than those of the two, hides another entity from it.</summary>
        public bool HasLineOfSight(AbilitySystemComponentMirror? other) => other != null && State.HasLineOfSight(other.Id);

        /// <summary>Says whether another entity is this one, an ally or an enemy.</summary>
        public Relation RelationTo(AbilitySystemComponentMirror? other) => State.RelationTo(other != null ? other.Id : 0);

        /// <summary>Whether it has the attribute, and this client may know it.</summary>
        public bool HasAttribute(string attribute) => State.HasAttribute(attribute);

        /// <summary>Returns an attribute's current value, with its modifiers. It is 0 unless <see cref="HasAttribute"/>.</summary>
        public float GetAttribute(string attribute) => State.Current(attribute).ToFloat();

        /// <summary>Returns an attribute's value without the modifiers of lasting effects.</summary>
        public float GetBaseAttribute(string attribute) => State.Base(attribute).ToFloat();

        /// <summary>Returns the least that an attribute can be now, by its <c>min</c>. With none, that is minus infinity.</summary>
        public float GetAttributeMin(string attribute) => Limit(State.BoundsOf(attribute).Min);

        /// <summary>
        /// Returns the most that an attribute can be now, by its <c>max</c>, as for a mana bar. With none, that is infinity.
        /// A bounding attribute counts only if this client may know it.
        /// </summary>
        public float GetAttributeMax(string attribute) => Limit(State.BoundsOf(attribute).Max);

        /// <summary>Whether it has the tag, or one below it.</summary>
        public bool HasTag(string tag) => State.HasTag(tag);

        /// <summary>Returns how many times it has the tag and those below it.</summary>
        public int GetTagCount(string tag) => State.TagCount(tag);

        /// <summary>Replaces the contents of a list with its tags, their ancestors included.</summary>
        public void GetTags(List<string> tags) => State.GetTags(tags);

        /// <summary>Replaces the contents of a list with its lasting effects, oldest first.</summary>
        public void GetEffects(List<EffectStatus> effects)
        {
            effects.Clear();
            Session.Current?.Entities?.Readings.Effects(Id, effects);
        }

        /// <summary>Finds the oldest instance of a lasting effect.</summary>
        public bool TryGetEffect(string effect, out EffectStatus status)
        {
            status = default;
            return Session.Current?.Entities?.Readings.TryEffect(Id, effect, out status) ?? false;
        }

        /// <summary>Replaces the contents of a list with its abilities. Only the owner knows them.</summary>
        public void GetAbilities(List<AbilityStatus> abilities)
        {
            abilities.Clear();
            Session.Current?.Entities?.Readings.Abilities(Id, abilities);
        }

        /// <summary>Finds one of its abilities, with its cooldown and charges. Only the owner knows them.</summary>
        public bool TryGetAbility(string ability, out AbilityStatus status)
        {
            status = default;
            return Session.Current?.Entities?.Readings.TryAbility(Id, ability, out status) ?? false;
        }

        /// <summary>Returns the seconds until an ability is off cooldown, or 0.</summary>
        public float GetCooldownLeft(string ability) => TryGetAbility(ability, out AbilityStatus status) ? status.CooldownLeft : 0;

        /// <summary>Returns how many charges of an ability are in stock.</summary>
        public int GetCharges(string ability) => TryGetAbility(ability, out AbilityStatus status) ? status.Charges : 0;

        /// <summary>Whether an ability is being cast or channelled, or is switched on. Every client knows this.</summary>
        public bool IsAbilityRunning(string ability) => TryGetRunningAbility(ability, out _, out _);

        /// <summary>Gives the seconds that a running ability has run and has left, for a cast bar. The latter is infinity for one that runs until stopped.</summary>
        public bool TryGetRunningAbility(string ability, out float elapsed, out float timeLeft)
        {
            elapsed = timeLeft = 0;
            return Session.Current?.Entities?.Readings.TryRunning(Id, ability, out elapsed, out timeLeft) ?? false;
        }

        static float Limit(Value bound) =>
            bound >= Value.MaxValue ? float.PositiveInfinity : bound <= Value.MinValue ? float.NegativeInfinity : bound.ToFloat();
    }
}
