#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror.Core
{
    /// <summary>A game's compiled rules: plain tables that refer to each other by index. Nothing changes them once decoded.</summary>
    internal sealed class Tables
    {
        /// <summary>What an optional index holds when it is not set.</summary>
        public const int None = -1;

        public const int MaxModifiers = 12; // per effect
        public const int MaxCallerValues = 8; // that one effect, ability, projectile or area holds
        public const int MaxTargets = 8; // entities in one request
        public const int MaxCosts = 8; // lines in one cost
        public const int MaxStacks = 65535;
        public const int MaxLevel = 65535;
        public const int MaxTickRate = 240;
        public const long MaxTicks = 1L << 31; // in any length of time, so that sums cannot overflow
        public const int MaxEntries = 1 << 16; // in any table or list
        public const int MaxName = 255; // bytes
        public const int MaxEncoded = 4 << 20;
        public const int MaxAttributes = 1 << 10;
        public const int MaxScenes = 1 << 12;

        // Tags that every game has.
        public const int TagDead = 1, TagDeath = 3, TagKill = 4, TagRespawn = 5;

        /// <summary>The caller value that carries a gameplay event's payload.</summary>
        public const int CallerMagnitude = 0;

        public RulesHash Hash;
        public int TickRate;
        public long InputBuffer, MaxRewind;
        public int Speed, Life; // attributes; optional

        public AttributeDef[] Attributes = Array.Empty<AttributeDef>();
        public TagDef[] Tags = Array.Empty<TagDef>();
        public EffectDef[] Effects = Array.Empty<EffectDef>();
        public AbilityDef[] Abilities = Array.Empty<AbilityDef>();
        public ObjectDef[] Objects = Array.Empty<ObjectDef>();
        public UnitDef[] Units = Array.Empty<UnitDef>();
        /// <summary>The first ones apply the effect with their index from outside any ability; authored actions follow.</summary>
        public ActionDef[] Actions = Array.Empty<ActionDef>();

        /// <summary>Per-level values, none empty.</summary>
        public Value[][] Levels = Array.Empty<Value[]>();
        public string[] Cues = Array.Empty<string>(); // 0 is no cue
        public string[] Teams = Array.Empty<string>(); // 0 is no team
        public string[] CallerValues = Array.Empty<string>();
        public string[] Places = Array.Empty<string>(); // that entities remember
        public bool HasGuards; // some effect or area stops projectiles
        public bool HasReflections; // something reflects them
        /// <summary>A world begins with the first.</summary>
        public SceneDef[] Scenes = { new SceneDef() };
        public MatchDef? Match;

        // Set by the linker.
        public bool HasMotor; // some unit has one
        public int Held; // the caller value HoldDef.HeldName, or None if no formula reads it
        public bool HasBarriers; // some unit or area has a wall
        public bool HasTaunts, HasStealth; // some effect does so
        public bool HasSpawns; // some action spawns
        public Value MaxRadius; // of any unit
        public int[] AttrOrder = Array.Empty<int>(); // every bound before what it bounds
        public readonly List<int> Triggers = new(); // the triggered abilities
        public readonly List<int> Awaiting = new(); // those whose trigger is a condition alone
        public bool HasConditions; // some lasting effect is Conditioned
        public bool FollowsLevels;
        public int Far; // a bit for each subject, other than source and target, that some formula follows
        public readonly Dictionary<string, int> AttrByName = new(), TagByName = new(), AbilityByName = new();

        /// <summary>Names the levels that the scenes have, each once, in the order of the scenes.</summary>
        public RulesHash[] LevelHashes()
        {
            var hashes = new List<RulesHash>();
            foreach (SceneDef scene in Scenes)
            {
                if (scene.LevelHash != default && !hashes.Contains(scene.LevelHash)) hashes.Add(scene.LevelHash);
            }
            return hashes.ToArray();
        }

        /// <summary>Whether <see cref="WithLevels"/> must come before any world is made.</summary>
        public bool LacksLevels => Array.Exists(Scenes, scene => scene.LacksLevel);

        /// <summary>The same rules with their levels, which must all be among these. It ignores any others.</summary>
        public Tables WithLevels(IEnumerable<Level> levels)
        {
            if (!LacksLevels) return this;
            var byHash = new Dictionary<RulesHash, Level>();
            foreach (Level level in levels) byHash[level.Hash] = level;
            var whole = (Tables)MemberwiseClone();
            whole.Scenes = Array.ConvertAll(Scenes, scene =>
            {
                if (!scene.LacksLevel) return scene;
                if (byHash.TryGetValue(scene.LevelHash, out Level? level)) return scene.WithLevel(level);
                throw new ProtocolException($"the rules need the level {scene.LevelHash}, which is missing");
            });
            return whole;
        }

        /// <summary>Reads, checks and links the rules that a server sent. It does not keep data.</summary>
        public static Tables Decode(ReadOnlySpan<byte> data)
        {
            if (data.Length > MaxEncoded) throw new ProtocolException($"rules of {data.Length} bytes are over the limit of {MaxEncoded}");
            Tables rules;
            try
            {
                rules = new RulesDecoder(data).Decode();
            }
            catch (ProtocolException cause)
            {
                throw new ProtocolException("malformed rules: " + cause.Message, cause);
            }
            new Linker(rules).Link();
            rules.Hash = RulesHash.Of(data);
            return rules;
        }

        /// <summary>The name of the unit, ability, effect, object, tag, attribute or cue that an event is about.</summary>
        public string NameOf(in Event ev) => ev.Kind switch
        {
            // The kinds are grouped by the table that Def indexes.
            <= EventKind.Teleported => Units[ev.Def].Name,
            <= EventKind.AbilityEnded => Abilities[ev.Def].Name,
            <= EventKind.EffectRemoved => Effects[ev.Def].Name,
            <= EventKind.ObjectRemoved => Objects[ev.Def].Name,
            <= EventKind.Signal => Tags[ev.Def].Name,
            <= EventKind.Correction => Attributes[ev.Def].Name,
            <= EventKind.CueStopped => Cues[ev.Def],
            _ => "",
        };

        public double Seconds(long ticks) => (double)ticks / TickRate;

        /// <summary>Describes an ability, or returns false if the game has none of that name.</summary>
        public bool TryGetAbility(string name, out AbilityInfo ability)
        {
            bool found = AbilityByName.TryGetValue(name, out int id);
            ability = found ? new AbilityInfo(Abilities[id]) : default;
            return found;
        }

        /// <summary>Whether tag is query or one of its descendants.</summary>
        public bool Is(int tag, int query)
        {
            for (; tag != None; tag = Tags[tag].Parent)
            {
                if (tag == query) return true;
            }
            return false;
        }

        /// <summary>Whether tag matches one of queries.</summary>
        public bool IsAny(int tag, int[] queries)
        {
            foreach (int query in queries)
            {
                if (Is(tag, query)) return true;
            }
            return false;
        }

        /// <summary>Whether one of tags matches one of queries.</summary>
        public bool AnyIs(int[] tags, int[] queries)
        {
            foreach (int tag in tags)
            {
                if (IsAny(tag, queries)) return true;
            }
            return false;
        }
    }
}
