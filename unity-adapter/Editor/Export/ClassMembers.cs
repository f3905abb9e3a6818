#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Mirror;

namespace GasMirror.Editor
{
    /// <summary>What Mirror's Weaver sends of a class, in its order. Weaving leaves the fields, methods and attributes that this reads.</summary>
    internal static class ClassMembers
    {
        public const BindingFlags Own = BindingFlags.DeclaredOnly | BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        /// <summary>A behaviour's class and its bases below the stock ones, the furthest first.</summary>
        public static IEnumerable<Type> Lineage(Type behaviour) => SelfAndBases(behaviour).TakeWhile(type => !IsStock(type)).Reverse();

        /// <summary>Whether the server itself knows a behaviour: the base of all, our own, or one of Mirror's transforms and animators.</summary>
        public static bool IsStock(Type type)
        {
            bool isRun = IsTransform(type) || type == typeof(NetworkTransformBase) || type == typeof(NetworkAnimator);
            return type == typeof(NetworkBehaviour) || type == typeof(AbilitySystemComponentMirror) || isRun && type.Namespace == "Mirror";
        }

        /// <summary>Whether it is or derives from a kind of transform. Their OnSerialize writes no SyncVars or collections, not even a subclass's.</summary>
        public static bool IsTransform(Type type) => SelfAndBases(type).Any(current =>
            current == typeof(NetworkTransformReliable) || current == typeof(NetworkTransformUnreliable) || current == typeof(NetworkTransformHybrid));

        /// <summary>Whether a behaviour itself, and not a base, has SyncVars or collections, or code that writes its state.</summary>
        public static bool AddsState(Type type) => FieldsOf(type).Any(field => IsSyncVar(field) || IsCollection(field)) || OverridesSerializing(type);

        public static IEnumerable<Type> SelfAndBases(Type type)
        {
            for (Type? current = type; current != null; current = current.BaseType) yield return current;
        }

        /// <summary>The Weaver sees a generic class once, without its arguments.</summary>
        public static Type Definition(Type type) => type.IsGenericType ? type.GetGenericTypeDefinition() : type;

        /// <summary>The SyncVars and collections of a behaviour and its bases.</summary>
        public static List<(string Name, FieldInfo Field)> State(Type behaviour) =>
            Named(Lineage(behaviour).Where(type => !IsTransform(type)).SelectMany(type => FieldsOf(type).Where(IsSyncVar).Concat(FieldsOf(type).Where(IsCollection))));

        /// <summary>The fields that are sent of a struct or class: its own, then the inherited.</summary>
        public static List<(string Name, FieldInfo Field)> Sent(Type type) => Named(SelfAndBases(type).SelectMany(FieldsOf).Where(IsSent));

        public static IEnumerable<MethodInfo> Methods(Type type) => type.GetMethods(Own).OrderBy(method => method.MetadataToken);

        public static bool IsSyncVar(FieldInfo field) => field.IsDefined(typeof(SyncVarAttribute)) && !typeof(SyncObject).IsAssignableFrom(field.FieldType);

        /// <summary>Which of Mirror's collections a type is or derives from, with its arguments, or null if it has a format of its own.</summary>
        public static Type? StockCollection(Type type)
        {
            foreach (Type current in SelfAndBases(type))
            {
                Type definition = Definition(current);
                if (definition == typeof(SyncList<>) || definition == typeof(SyncSet<>) || definition == typeof(SyncIDictionary<,>)) return current;
                if (Methods(current).Any(method => method.Name == "OnSerializeAll" || method.Name == "OnSerializeDelta")) break;
            }
            return null;
        }

        /// <summary>Whether a behaviour itself, and not a base, has code that writes its state.</summary>
        public static bool WritesOwnState(Type type)
        {
            if (IsTransform(type)) return false; // the server writes the stock state, whatever the class adds
            if (type.IsSubclassOf(typeof(NetworkAnimator))) return AddsState(type); // which goes in the midst of the animator's
            return OverridesSerializing(type) || FieldsOf(type).Where(IsCollection).Any(field => StockCollection(field.FieldType) == null);
        }

        /// <summary>
        /// The dirty bit that the Weaver gave a SyncVar, or null if it has not run. It counts from 0 again below a base that
        /// it has not counted, such as a generic one, so the bit is read from the setter that it wrote.
        /// </summary>
        public static int? DirtyBit(FieldInfo syncVar)
        {
            // ldarg.0, ldarg.1, ldarg.0, ldflda with the field's token, then ldc.i8 with the mask.
            const int loadMask = 8, ldcI8 = 0x21;
            MethodInfo? setter = Methods(Definition(syncVar.DeclaringType!)).FirstOrDefault(method => method.Name == "set_Network" + syncVar.Name);
            byte[]? code = setter?.GetMethodBody()?.GetILAsByteArray();
            if (code == null || code.Length <= loadMask + sizeof(ulong) || code[loadMask] != ldcI8) return null;
            return (int)Math.Round(Math.Log(BitConverter.ToUInt64(code, loadMask + 1), 2));
        }

        private static bool OverridesSerializing(Type type)
        {
            var overridden = new HashSet<string>(Methods(type).Where(IsOverride).Select(method => method.Name));
            // The Weaver adds SerializeSyncVars to each class that has any.
            bool byHand = overridden.Contains("SerializeSyncVars") && !FieldsOf(type).Any(IsSyncVar);
            return byHand || overridden.Contains("OnSerialize") || overridden.Contains("OnDeserialize");
        }

        private static bool IsOverride(MethodInfo method) => method.GetBaseDefinition().DeclaringType == typeof(NetworkBehaviour);

        // Reflection promises no order, but tokens are in that of the source.
        private static IEnumerable<FieldInfo> FieldsOf(Type type) => type.GetFields(Own).OrderBy(field => field.MetadataToken);

        // The Weaver passes over a collection whose type depends on a generic argument.
        private static bool IsCollection(FieldInfo field) =>
            typeof(SyncObject).IsAssignableFrom(field.FieldType) && !Definition(field.DeclaringType!).GetField(field.Name, Own)!.FieldType.ContainsGenericParameters;

        private static bool IsSent(FieldInfo field) => !(field.IsPrivate || field.IsFamily || field.IsAssembly || field.IsNotSerialized);

        /// <summary>An auto-property's field gets the property's name, and one that repeats a name gets a number.</summary>
        private static List<(string Name, FieldInfo Field)> Named(IEnumerable<FieldInfo> fields)
        {
            var taken = new HashSet<string>();
            var named = new List<(string, FieldInfo)>();
            foreach (FieldInfo field in fields)
            {
                string plain = Regex.Replace(field.Name, "^<(.+)>k__BackingField$", "$1"), name = plain;
                for (int n = 2; !taken.Add(name); n++) name = plain + "_" + n.ToString(CultureInfo.InvariantCulture);
                named.Add((name, field));
            }
            return named;
        }
    }
}
