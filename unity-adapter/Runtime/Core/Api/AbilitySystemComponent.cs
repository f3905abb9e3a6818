#nullable enable
using System.Collections.Generic;
using GasMirror.Core;

namespace GasMirror
{
    /// <summary>
    /// Reads one entity of a <see cref="View"/>. It is a small handle that may be kept. While the entity does not exist,
    /// and for what this client is not sent or a name that the game lacks, it gives zero, false or nothing.
    /// A method that takes a list clears it and fills it.
    /// </summary>
    internal readonly struct AbilitySystemComponent
    {
        // Null only in a default handle, for which Open finds nothing.
        private readonly World world;

        internal AbilitySystemComponent(World world, uint id)
        {
            this.world = world;
            Id = id;
        }

        /// <summary>The entity's netId.</summary>
        public uint Id { get; }

        /// <summary>Whether the entity is in the view now.</summary>
        public bool Exists => Open() != null;

        /// <summary>The name of its kind.</summary>
        public string Unit => Open() is Entity e ? world.Rules.Units[e.Unit].Name : "";

        /// <summary>Its team, which is empty for none.</summary>
        public string Team => Open() is Entity e ? world.Rules.Teams[e.Team] : "";

        /// <summary>The netId of the entity that it serves, or 0.</summary>
        public uint Summoner => Open() is Entity e ? e.Summoner : 0;

        /// <summary>Where it is.</summary>
        public Vec Position => Open() is Entity e ? e.Position : default;

        /// <summary>The unit vector that it looks along.</summary>
        public Vec Facing => Open() is Entity e ? e.Facing : default;

        /// <summary>How many units a second its owner may move it.</summary>
        public Value Speed => Open() is Entity e ? world.Speed(e) : Value.Zero;

        /// <summary>Whether its unit has "movement: server".</summary>
        public bool HasMotor => Open() is Entity e && world.HasMotor(e);

        /// <summary>Whether its motor has a direction or a path. A root, or a wall, may still hold it in place.</summary>
        public bool Walking => Open() is { Dead: false } e && e.Walk.Going;

        /// <summary>The dash or knockback under way. Its End is 0 if there is none.</summary>
        public Motion Motion => Open() is Entity e ? e.Motion : default;

        /// <summary>Whether the server has declared it dead.</summary>
        public bool Dead => Open() is Entity e && e.Dead;

        /// <summary>The tick at which a dead entity comes back, or 0.</summary>
        public long RespawnTick => Open() is Entity e ? e.RespawnAt : 0;

        /// <summary>Whether it stands as a wall now.</summary>
        public bool IsWall => Open() is Entity e && world.BarrierOf(e) != null;

        /// <summary>Whether no wall, other than those of the two, hides another entity from it.</summary>
        public bool HasLineOfSight(uint other) => Open() is Entity e && world.Entity(other) is Entity o && world.InSight(e, o);

        /// <summary>Says how another entity stands to this one.</summary>
        public Relation RelationTo(uint other) =>
            Open() is Entity e && world.Entity(other) is Entity o ? World.RelationOf(e.ID, e.Team, o) : Relation.None;

        /// <summary>Whether it has the attribute, and this client may know it.</summary>
        public bool HasAttribute(string attribute) => Find(attribute, out _);

        /// <summary>Returns an attribute's value with its modifiers, which is what game rules read.</summary>
        public Value Current(string attribute) => Find(attribute, out Attr found) ? found.Current : Value.Zero;

        /// <summary>Returns an attribute's lasting value.</summary>
        public Value Base(string attribute) => Find(attribute, out Attr found) ? found.Base : Value.Zero;

        /// <summary>Returns the range that an attribute is held to, as far as this client knows the attributes that bound it.</summary>
        public Bounds BoundsOf(string attribute)
        {
            if (!HasAttribute(attribute)) return default;
            AttributeDef[] defs = world.Rules.Attributes;
            AttributeDef def = defs[world.Rules.AttrByName[attribute]];
            Value min = def.Bounds.Min, max = def.Bounds.Max;
            foreach (int id in def.MinOf)
            {
                if (Find(defs[id].Name, out Attr bound)) min = Value.Max(min, bound.Current);
            }
            foreach (int id in def.MaxOf)
            {
                if (Find(defs[id].Name, out Attr bound)) max = Value.Min(max, bound.Current);
            }
            return new Bounds(min, Value.Max(min, max));
        }

        /// <summary>Whether it owns the tag or one of its descendants.</summary>
        public bool HasTag(string tag) => TagCount(tag) > 0;

        /// <summary>Returns how many times it owns the tag and its descendants.</summary>
        public int TagCount(string tag) => Open() is Entity e && world.Rules.TagByName.TryGetValue(tag, out int id) ? e.Tags[id] : 0;

        /// <summary>Lists the tags that it owns, ancestors included.</summary>
        public void GetTags(List<string> into)
        {
            into.Clear();
            if (Open() is not Entity e) return;
            for (int id = 0; id < e.Tags.Length; id++)
            {
                if (e.Tags[id] > 0) into.Add(world.Rules.Tags[id].Name);
            }
        }

        /// <summary>Lists its lasting effects, oldest first.</summary>
        public void GetEffects(List<ActiveEffect> into)
        {
            into.Clear();
            if (Open() is not Entity e) return;
            foreach (ref Effect fx in e.Effects)
            {
                if (!fx.Gone) into.Add(new ActiveEffect(world, fx));
            }
        }

        /// <summary>Finds the oldest instance of an effect.</summary>
        public bool TryGetEffect(string name, out ActiveEffect effect)
        {
            effect = default;
            if (Open() is not Entity e) return false;
            foreach (ref Effect fx in e.Effects)
            {
                if (fx.Gone || world.Rules.Effects[fx.Def].Name != name) continue;
                effect = new ActiveEffect(world, fx);
                return true;
            }
            return false;
        }

        /// <summary>Lists the abilities that it has, by grant or from an effect. Only its owner knows them.</summary>
        public void GetAbilities(List<AbilityState> into)
        {
            into.Clear();
            if (Open() is not { Owned: true } e) return;
            for (int id = world.NextAbility(e, Tables.None); id != Tables.None; id = world.NextAbility(e, id))
            {
                into.Add(new AbilityState(world, e, id));
            }
        }

        /// <summary>Finds one of its abilities. Only its owner knows them.</summary>
        public bool TryGetAbility(string name, out AbilityState ability)
        {
            ability = default;
            if (Open() is not { Owned: true } e || !world.Rules.AbilityByName.TryGetValue(name, out int id) || world.Level(e, id) <= 0) return false;
            ability = new AbilityState(world, e, id);
            return true;
        }

        /// <summary>Lists the abilities in progress, oldest first.</summary>
        public void GetRunning(List<RunningAbility> into)
        {
            into.Clear();
            if (Open() is not Entity e) return;
            foreach (ref Running run in e.Running)
            {
                if (!run.Gone) into.Add(new RunningAbility(world, e, run));
            }
        }

        /// <summary>Finds an ability in progress. Everyone who sees the entity knows these.</summary>
        public bool TryGetRunning(string name, out RunningAbility running)
        {
            running = default;
            if (Open() is not Entity e || !world.Rules.AbilityByName.TryGetValue(name, out int id)) return false;
            int index = e.RunningIndex(id);
            if (index >= 0) running = new RunningAbility(world, e, e.Running[index]);
            return index >= 0;
        }

        private Entity? Open() => world?.Entity(Id);

        private bool Find(string attribute, out Attr found)
        {
            found = default;
            if (Open() is not Entity e || !world.Rules.AttrByName.TryGetValue(attribute, out int id)) return false;
            if (!world.Has(e, id) && !(world.Frozen(id) && world.Rules.Units[e.Unit].Has[id])) return false;
            found = e.Attrs[id];
            return true;
        }
    }
}
