#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror.Core
{
    /// <summary>The server's own mode, which decides everything, exists only in Go.</summary>
    internal enum Mode
    {
        /// <summary>Runs only what follows from an entity's own state: executions, expiries, refills and motions.</summary>
        Derive,
        /// <summary>Adds the requests, abilities and objects of owned entities, less what depends on something unseen.</summary>
        Predict,
    }

    /// <summary>
    /// The client's part of the ability engine, step for step as in Go's internal/engine/core.
    /// Nothing here may depend on a clock, a float or the order of a dictionary.
    /// </summary>
    internal sealed partial class World
    {
        public const int MaxPasses = 16; // over tags and live magnitudes, after one change
        public const int MaxDepth = 16; // of triggers, and of actions that lead to actions
        public const int MaxDeferred = 1024; // triggers in one operation
        public const int MaxQueued = 64; // requests of one entity that wait for their ticks
        public const int MaxObjects = 8192;

        /// <summary>The scenes that a world begins with.</summary>
        public static readonly int[] FirstScene = { 0 };

        public readonly Tables Rules;
        public long Tick;
        public readonly List<Entity> Entities = new List<Entity>(); // by id
        public readonly List<WorldObject> Objects = new List<WorldObject>(); // by id
        /// <summary>What the last Step raised.</summary>
        public readonly Slice<Event> Events = Slice<Event>.Reserved(32);

        private Mode mode;
        private readonly Dictionary<uint, Entity> byID = new Dictionary<uint, Entity>();
        private readonly Stack<Entity> spare = new Stack<Entity>();
        private readonly Stack<WorldObject> spareObjects = new Stack<WorldObject>();
        private readonly WorldObject blankObject = new WorldObject();

        public World(Tables rules, Mode mode)
        {
            Rules = rules;
            this.mode = mode;
            shortSums = new Aggregator[rules.Attributes.Length];
            Terrain = Scenery = new Terrain(rules, FirstScene);
        }

        /// <summary>The loaded scenes: the main one, then the additive ones in ascending order. Worlds share the array.</summary>
        public int[] Scenes { get; private set; } = FirstScene;

        /// <summary>The scenery, and the walls that change.</summary>
        public Terrain Terrain { get; private set; }

        /// <summary>The part of the terrain that comes with the scenes.</summary>
        public Terrain Scenery { get; private set; }

        public Walls Walls => Terrain.Walls;

        public bool HasScenes(int[] scenes) => scenes.AsSpan().SequenceEqual(Scenes);

        /// <summary>Makes the walls of these scenes stand. It keeps the array.</summary>
        public void AdoptScenes(int[] scenes)
        {
            if (HasScenes(scenes)) return;
            Scenes = scenes;
            Scenery = new Terrain(Rules, scenes);
            JoinTerrain();
        }

        /// <summary>Returns null for an unknown id.</summary>
        public Entity? Entity(uint id) => byID.TryGetValue(id, out Entity? e) ? e : null;

        /// <summary>Returns an entity of a unit with its starting values and nothing else.</summary>
        public Entity Blank(uint id, int unit, bool owned)
        {
            UnitDef def = Rules.Units[unit];
            var e = new Entity
            {
                ID = id, Unit = unit, Owned = owned, Carried = def.Carried, Facing = Vec.Forward, Attrs = new Attr[Rules.Attributes.Length],
            };
            foreach (var start in def.Attributes)
            {
                if (Knows(e, start.Attr)) e.Attrs[start.Attr].Base = start.Value;
            }
            return e;
        }

        /// <summary>Adopts e, whose derived fields need not be set, in place of any entity with its id.</summary>
        public void Insert(Entity e)
        {
            Rebuild(e);
            Hold(e);
            Track(e);
            NoteStanding(e);
        }

        private void Hold(Entity e)
        {
            Remove(e.ID);
            int i = Entities.Count;
            while (i > 0 && Entities[i - 1].ID > e.ID) i--;
            Entities.Insert(i, e);
            byID.Add(e.ID, e);
            e.Book.Clear();
            e.Book.Bodiless = Rules.Units[e.Unit].Bodiless;
            e.Book.Summoning = Rules.HasSpawns ? this : null;
            CountEffects(e);
            Reschedule(e);
        }

        /// <summary>Forgets an entity, with none of the consequences of a despawn.</summary>
        public void Remove(uint id)
        {
            if (!byID.Remove(id, out Entity? e)) return;
            Entities.Remove(e);
            Walkers.Remove(e);
            NoteMoved(e);
            effectCount -= e.Book.Counted;
        }

        /// <summary>Replaces the world's entities with these, which it takes over. Its tick and objects stay.</summary>
        public void Load(List<Entity> entities)
        {
            Clear();
            foreach (Entity e in entities)
            {
                Rebuild(e);
                Hold(e);
            }
            foreach (Entity e in Entities) Track(e);
            RecallMet();
            FindBarriers();
        }

        /// <summary>Makes this world a copy of the confirmed state, reusing storage.</summary>
        public void CopyFrom(World src)
        {
            // Last first, so that each entity mostly gets back the storage that fits it.
            for (int i = Entities.Count - 1; i >= 0; i--) spare.Push(Entities[i]);
            for (int i = Objects.Count - 1; i >= 0; i--) RemoveObjectAt(i);
            Clear();
            Tick = src.Tick;
            CopyTerrain(src);
            foreach (Entity from in src.Entities)
            {
                Entity e = spare.Count > 0 ? spare.Pop() : new Entity();
                e.CopyFrom(from);
                Hold(e);
            }
            foreach (Entity e in Entities) Track(e);
            RecallMet();
            foreach (WorldObject from in src.Objects) Objects.Add(CopyOf(from));
        }

        private void Clear()
        {
            ForgetStep();
            Entities.Clear();
            Walkers.Clear();
            byID.Clear();
            doubted.Clear();
            observers.Clear();
            Array.Clear(areaWallsFrom, 0, areaWallsFrom.Length);
            effectCount = 0;
        }

        /// <summary>Returns a blank object, for the caller to put in Objects.</summary>
        public WorldObject TakeObject() => CopyOf(blankObject);

        private WorldObject CopyOf(WorldObject from)
        {
            WorldObject o = spareObjects.Count > 0 ? spareObjects.Pop() : new WorldObject();
            o.CopyFrom(from);
            return o;
        }

        /// <summary>Drops an object, and keeps its storage for the next.</summary>
        public void RemoveObjectAt(int index)
        {
            spareObjects.Push(Objects[index]);
            Objects.RemoveAt(index);
        }

        /// <summary>Records an event at the current tick.</summary>
        private void Emit(in Event ev)
        {
            Spend();
            Events.Add(ev);
            ref Event added = ref Events[Events.Count - 1];
            added.Tick = Tick;
            added.GUID = GUID(ev.Key.Activation);
        }

        /// <summary>Returns Guid.Empty for an activation whose entity is gone or unseen.</summary>
        public Guid GUID(Activation a) => a.Seq != 0 && Entity(a.Entity) is Entity e ? e.Prefix.GUID(a.Seq) : Guid.Empty;
    }
}
