#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Reflection;
using Mirror;

namespace GasMirror.Editor
{
    /// <summary>Describes NetworkBehaviours and messages, with their bases and every type that they use.</summary>
    internal sealed class ClassDescriber
    {
        private readonly ClassTypes types;
        private readonly Dictionary<Type, ClassDefinition> behaviours = new Dictionary<Type, ClassDefinition>();
        private readonly Dictionary<Type, ClassDefinition> others = new Dictionary<Type, ClassDefinition>();

        // By behaviour, the dirty bit after its last SyncVar's.
        private readonly Dictionary<Type, int> nextBits = new Dictionary<Type, int>();

        public ClassDescriber(ClassTypes types) => this.types = types;

        /// <summary>Sorted by name. Two assemblies may have one class each of the same name and shape, which counts once.</summary>
        public List<ClassDefinition> Definitions =>
            behaviours.Values.Concat(others.Values).GroupBy(definition => definition.Facts).Select(same => same.First())
                .OrderBy(definition => definition.Name, StringComparer.Ordinal).ToList();

        public void AddBehaviour(Type behaviour)
        {
            foreach (Type type in ClassMembers.Lineage(behaviour).Select(ClassMembers.Definition))
                if (!behaviours.ContainsKey(type)) DescribeBehaviour(type);
        }

        /// <summary>Returns a type's name in the game files, and describes it if it needs that.</summary>
        public string AddType(Type type)
        {
            if (!types.IsCustom(type))
            {
                if (ClassTypes.IsBuiltIn(type)) return ClassTypes.BuiltInName(type);
                if (ClassTypes.IsBehaviour(type)) return Reference(type);
                if (Nullable.GetUnderlyingType(type) is Type value) return AddType(value) + "?";
                if (ClassTypes.ElementOf(type) is Type element) return ClassTypes.SequenceName(type, AddType(element));
            }
            if (!others.ContainsKey(type)) DescribeType(type);
            return others[type].Name;
        }

        private static string Reference(Type behaviour) => $"Ref<{ClassTypes.FullName(behaviour)}>";

        private static string Entry(string name, string value) => $"{Yaml.Text(name)}: {Yaml.Text(value)}";

        private void DescribeBehaviour(Type type)
        {
            var definition = behaviours[type] = new ClassDefinition("behaviour", type.FullName!);
            Type parent = ClassMembers.Definition(type.BaseType!);
            if (!ClassMembers.IsStock(parent)) definition.Add(Entry("base", parent.FullName!), "base " + parent.FullName);

            // An animator's state is left out, since nothing can be made of it.
            var state = ClassMembers.State(type).Where(member => member.Field.DeclaringType == type && !type.IsSubclassOf(typeof(NetworkAnimator)))
                .ToLookup(member => ClassMembers.IsSyncVar(member.Field));
            List<(string Name, FieldInfo Field)> syncVars = state[true].ToList();
            int nextBit = nextBits.GetValueOrDefault(parent);
            int firstBit = syncVars.Select(syncVar => ClassMembers.DirtyBit(syncVar.Field)).FirstOrDefault() ?? nextBit;
            nextBits[type] = firstBit + syncVars.Count;
            if (firstBit != nextBit) definition.Add($"firstBit: {Yaml.Number(firstBit)}", $"firstBit {Yaml.Number(firstBit)}");
            if (ClassMembers.WritesOwnState(type)) definition.Add("ownState: true", "ownState");

            foreach ((string name, FieldInfo field) in syncVars)
            {
                // A SyncVar holds a behaviour by reference, even one that has a writer.
                string typeName = ClassTypes.IsBehaviour(field.FieldType) ? Reference(field.FieldType) : AddType(field.FieldType);
                definition.AddUnder("syncVars", Entry(name, typeName), $"syncVar {name} {typeName}");
            }
            foreach ((string name, FieldInfo field) in state[false])
                if (ClassMembers.StockCollection(field.FieldType) is Type stock) AddCollection(definition, name, stock);
            foreach (MethodInfo method in ClassMembers.Methods(type)) AddCall(definition, method);
        }

        private void AddCollection(ClassDefinition definition, string name, Type stock)
        {
            string[] arguments = stock.GenericTypeArguments.Select(AddType).ToArray();
            string role = arguments.Length == 2 ? "dictionary" : stock.GetGenericTypeDefinition() == typeof(SyncList<>) ? "list" : "set";
            var entries = new List<string> { Entry(role, arguments[^1]) };
            if (arguments.Length == 2) entries.Add(Entry("key", arguments[0]));
            definition.AddUnder("collections", $"{Yaml.Text(name)}: {Yaml.Map(entries)}", $"{role} {name} {string.Join(" ", arguments)}");
        }

        private void AddCall(ClassDefinition definition, MethodInfo method)
        {
            // An override is a call of its own only if it repeats the attribute.
            (string? role, int channel, bool noAuthority, bool excludeOwner) = method.GetCustomAttributes(inherit: false).Select(CallSettings).FirstOrDefault(call => call.Role != null);
            if (role == null) return;
            var parameters = method.GetParameters().Select(parameter => (Name: parameter.Name!, Type: ParameterType(parameter.ParameterType))).ToList();
            var entries = new List<string> { Entry(role, method.Name) };
            var words = new List<string> { role, method.Name };
            if (parameters.Count > 0) entries.Add("parameters: " + Yaml.Map(parameters.Select(parameter => Entry(parameter.Name, parameter.Type))));
            words.AddRange(parameters.Select(parameter => $"{parameter.Name}:{parameter.Type}"));
            AddIf(channel != Channels.Reliable, "channel: unreliable", "unreliable");
            AddIf(noAuthority, "requiresAuthority: false", "noAuthority");
            AddIf(excludeOwner, "includeOwner: false", "excludeOwner");
            definition.AddUnder("calls", "- " + Yaml.Map(entries), string.Join(" ", words));

            void AddIf(bool set, string entry, string word)
            {
                if (!set) return;
                entries.Add(entry);
                words.Add(word);
            }
        }

        private static (string? Role, int Channel, bool NoAuthority, bool ExcludeOwner) CallSettings(object attribute) => attribute switch
        {
            CommandAttribute command => ("command", command.channel, !command.requiresAuthority, false),
            ClientRpcAttribute rpc => ("clientRpc", rpc.channel, false, !rpc.includeOwner),
            TargetRpcAttribute rpc => ("targetRpc", rpc.channel, false, false),
            _ => default,
        };

        private string ParameterType(Type type) => typeof(NetworkConnection).IsAssignableFrom(type) ? type.FullName! : AddType(type);

        private void DescribeType(Type type)
        {
            string kind = types.IsCustom(type) ? "custom" : type.IsEnum ? "enum" : type.IsValueType ? "struct" : "class";
            var definition = others[type] = new ClassDefinition(kind, ClassTypes.FullName(type));
            if (typeof(NetworkMessage).IsAssignableFrom(type) && !type.IsAbstract) definition.Add("message: true", "message");
            if (kind == "custom") definition.Add("custom: true");
            else if (kind == "enum") AddConstants(definition, type);
            else AddFields(definition, kind, type);
        }

        private static void AddConstants(ClassDefinition definition, Type type)
        {
            string underlying = ClassTypes.BuiltInName(Enum.GetUnderlyingType(type));
            definition.Add("enum: " + underlying, "base " + underlying);
            foreach (FieldInfo constant in type.GetFields(BindingFlags.Public | BindingFlags.Static).OrderBy(field => field.MetadataToken))
            {
                string? number = Convert.ToString(constant.GetRawConstantValue(), CultureInfo.InvariantCulture);
                definition.AddUnder("constants", $"{Yaml.Text(constant.Name)}: {number}", $"constant {constant.Name} {number}");
            }
        }

        private void AddFields(ClassDefinition definition, string kind, Type type)
        {
            List<(string Name, FieldInfo Field)> fields = ClassMembers.Sent(type);
            if (fields.Count == 0) definition.Add(kind + ": {}");
            foreach ((string name, FieldInfo field) in fields)
            {
                string typeName = AddType(field.FieldType);
                definition.AddUnder(kind, Entry(name, typeName), $"field {name} {typeName}");
            }
        }
    }
}
