#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace GasMirror
{
    /// <summary>What an ability is aimed at. An <see cref="AbilitySystemComponentMirror"/> converts to one by itself.</summary>
    public struct AbilityTarget
    {
        uint entity;
        IReadOnlyList<uint>? ids;
        IReadOnlyList<AbilitySystemComponentMirror>? components;
        Vector3 point, direction;
        Dictionary<string, float>? inputs;

        /// <summary>No target, for an ability that acts on its caster.</summary>
        public static AbilityTarget Self => default;

        /// <summary>Aims at an entity. Null is nobody.</summary>
        public static implicit operator AbilityTarget(AbilitySystemComponentMirror? entity) => Entity(entity);

        /// <summary>Aims at an entity. Null is nobody.</summary>
        public static AbilityTarget Entity(AbilitySystemComponentMirror? entity) => Entity(IdOf(entity));

        /// <summary>Aims at the entity with a netId.</summary>
        public static AbilityTarget Entity(uint netId) => new AbilityTarget { entity = netId };

        /// <summary>Aims at several entities. The list is read during the activation, and may be used again afterwards.</summary>
        public static AbilityTarget Entities(IReadOnlyList<AbilitySystemComponentMirror> entities) => new AbilityTarget { components = entities };

        /// <summary>Aims at the entities with these netIds.</summary>
        public static AbilityTarget Entities(IReadOnlyList<uint> netIds) => new AbilityTarget { ids = netIds };

        /// <summary>Aims at a place in the world.</summary>
        public static AbilityTarget Point(Vector3 point) => new AbilityTarget { point = point };

        /// <summary>Aims along a direction in the world, of any length.</summary>
        public static AbilityTarget Direction(Vector3 direction) => new AbilityTarget { direction = direction };

        /// <summary>Returns this target with values for the ability's <c>inputs</c>, such as how long a bow was drawn.</summary>
        public readonly AbilityTarget WithInputs(Dictionary<string, float> inputs)
        {
            AbilityTarget with = this;
            with.inputs = inputs;
            return with;
        }

        /// <summary>Converts it, into lists that the caller lends. It fails for a number that the engine cannot hold.</summary>
        internal readonly bool TryConvert(List<uint> entities, List<KeyValuePair<string, Value>> values, out Target target)
        {
            target = default;
            entities.Clear();
            values.Clear();
            for (int i = 0; components != null && i < components.Count; i++)
                if (IdOf(components[i]) != 0) entities.Add(components[i].netId);
            if (!point.TryToVec(out Vec at) || !direction.TryToVec(out Vec along) || !TryConvertInputs(values)) return false;
            target = new Target { Entity = entity, Entities = ids ?? entities, Point = at, Direction = along, Inputs = values };
            return true;
        }

        readonly bool TryConvertInputs(List<KeyValuePair<string, Value>> values)
        {
            if (inputs == null) return true;
            foreach (KeyValuePair<string, float> input in inputs)
            {
                if (!Value.TryFromFloat(input.Value, out Value value)) return false;
                values.Add(new KeyValuePair<string, Value>(input.Key, value));
            }
            return true;
        }

        static uint IdOf(AbilitySystemComponentMirror? entity) => entity != null ? entity.Id : 0;
    }
}
